from unittest import mock

from purenet import SGD, Adam, ByteRows, Dense, LayerAdam, Sequential, fit, parallel
from purenet.parallel.gradients import backpropagate_share
from purenet.parallel.processes import Worker
from purenet.parallel.workers import Workers

from ..helpers.common import flat
from ..helpers.lanes import lanes_used
from ..helpers.workers import WorkerCase, bars, conv_net
from ..test_network import Gain

X, Y = bars(50)  # in batches of 16, the last has fewer rows than there are workers


class SharedTraining(WorkerCase):
    def setUp(self):
        super().setUp()
        self.workers = Workers(3)

    def tearDown(self):
        self.workers.shutdown()
        super().tearDown()

    def assert_learns_as_alone(self, tolerance, make, x=X, optimizer=SGD, edit=None, **options):
        results = []
        for trainer in (fit, self.workers.fit):
            net = make()
            options.update(optimizer=optimizer(0.02), callback=lambda now, n=net: edit and edit(n))
            history = trainer(net, x, Y, epochs=2, batch_size=16, **options)
            results.append([net.weights, net.biases, list(history.values())])
        self.assert_close(*results, tolerance)
        self.assertNotEqual(*results)  # the sums were taken in another order

    def test_it_learns_what_one_process_would(self):
        def freeze_and_shrink(net):
            net.layers[0].trainable = False
            net.weights[1][0][0] *= 0.5

        uneven = {"sample_weight": [1 + i % 4 for i in range(50)], "validation_split": 0.1}
        self.assert_learns_as_alone(1e-12, lambda: conv_net(fast=False), **uneven)
        self.assert_learns_as_alone(1e-3, conv_net, edit=freeze_and_shrink)
        self.assert_learns_as_alone(0.03, conv_net, optimizer=Adam)
        pixels = ByteRows([bytes(int(200 * v) for v in row) for row in X], 64)
        self.assert_learns_as_alone(0.01, conv_net, pixels, LayerAdam)

        noisy = iter([False, True, False, True] * 2)  # for each run, in turn
        widening = mock.patch("purenet.packed.engine.scores_are_noisy", lambda *_: next(noisy))
        with widening, lanes_used() as used:
            self.assert_learns_as_alone(1e-3, conv_net)
        self.assertEqual(used, [32, 64, 0] * 2)

    def test_a_seed_fixes_the_result_and_only_shares_are_sent(self):
        def send(worker, *call, usual=Worker.send):
            self.assertIs(call[0], backpropagate_share)
            masks.add(call[3].state)
            self.assertLessEqual(len(call[-1][0]), 6)
            usual(worker, *call)

        masks, nets = set(), [conv_net(), conv_net()]
        with mock.patch.object(Worker, "send", send):
            for net in nets:
                history = self.workers.fit(
                    net, X[:48], Y[:48], batch_size=16, dropout=0.2, epochs=3
                )
        self.assertEqual(flat(nets[0].weights), flat(nets[1].weights))
        self.assertEqual(len(masks), 3 * 3 * 2)  # each share has dropout of its own
        self.assertLess(history["loss"][-1], history["loss"][0])

    def test_parts_of_your_own_see_every_row(self):
        def loss(a, y):
            return 0.0, [0.0] * 3

        own = Sequential([*conv_net().layers[:3], Gain(), Dense(3, "softmax")], (8, 8, 1))
        with mock.patch.object(Workers, "start", side_effect=AssertionError):
            parallel.fit(own, X, Y, epochs=1, workers=2)
            parallel.fit(conv_net(), X, Y, epochs=1, loss=loss, workers=2)
