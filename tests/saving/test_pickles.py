"""Pickles name none of our modules, and copies stay whole."""

import copy
import datetime
import io
import pickle
import threading

from purenet import Classifier, Dense, Regressor, Sequential, StandardScaler, to_dict
from purenet.digits import DigitReader

from ..helpers.common import Case, answers, fruit
from .test_models import MODELS

ROWS, LABELS = fruit(30)


class AfterAMove(pickle.Unpickler):
    """Opens a pickle as if every module inside the package had a new name."""

    def find_class(self, module, name):
        if module.startswith("purenet."):
            raise ModuleNotFoundError(module)
        return super().find_class(module, name)


def moved(model, protocol=None):
    return AfterAMove(io.BytesIO(pickle.dumps(model, protocol))).load()


class Shouting(Classifier):
    def __init__(self, ending="!", **shared):
        super().__init__(**shared)
        self.ending = ending

    def get_params(self, deep=True):
        return dict(super().get_params(), ending=self.ending)

    def predict(self, rows):
        return [label + self.ending for label in super().predict(rows)]


class Locked(Classifier):
    def __getstate__(self):
        return dict(vars(self), lock=None)

    def __setstate__(self, state):
        self.__dict__ = dict(state, lock=threading.Lock())


class OwnDense(Dense):
    pass


class Pickles(Case):
    def test_every_kind_survives_a_move_with_its_attributes(self):
        for name, (model, rows) in MODELS.items():
            for protocol in [] if isinstance(model, Sequential) else [0, pickle.HIGHEST_PROTOCOL]:
                with self.subTest(name, protocol=protocol):
                    twin = moved(model, protocol)
                    self.assertIs(type(twin), type(model))
                    self.assertEqual(set(vars(twin)), set(vars(model)))
                    for key in ("history_", "kept_epoch_", "notes_", "classes_", "about"):
                        self.assertEqual(getattr(twin, key, None), getattr(model, key, None))
                    self.assertEqual(to_dict(twin), to_dict(model))
                    self.assertEqual(answers(twin, rows), answers(model, rows))

    def test_the_dict_in_a_pickle_has_its_version_checked(self):
        call, (name, data), _ = MODELS["classifier"][0].__reduce__()
        self.assert_refuses("upgrade purenet", call, name, dict(data, version=99))

    def test_training_goes_on_as_it_would_have(self):
        model = Classifier([4], dropout=0.1).partial_fit(ROWS, LABELS)
        twin = moved(model)
        self.assertEqual(twin.hidden_sizes, [4])
        for each in (model, twin):
            each.partial_fit(ROWS, LABELS)
        self.assertEqual(to_dict(twin), to_dict(model))

    def test_untrained_estimators_and_scalers(self):
        model = moved(Regressor((3,), epochs=1))
        self.assertEqual(model.get_params(), Regressor((3,), epochs=1).get_params())
        self.assert_refuses("call fit first", model.predict, ROWS)
        self.assertEqual(len(model.fit(ROWS, range(30)).predict(ROWS)), 30)
        self.assertEqual(moved(StandardScaler().fit([[1], [3]])).transform([[4]]), [[2]])

    def test_a_subclass_keeps_its_class_and_parameters(self):
        model = moved(Shouting("?", epochs=1)).fit(ROWS, LABELS)
        self.assertEqual(moved(model).predict(ROWS), model.predict(ROWS))
        self.assertEqual(moved(model).predict(ROWS)[0][-1], "?")

    def test_what_no_dict_can_hold_is_still_pickled_and_copied(self):
        reader, images = MODELS["digit_reader"]
        net = Sequential([OwnDense(10, "softmax")], reader.net.sizes[0])
        dated, locked = (kind((4,), epochs=1).fit(ROWS, LABELS) for kind in (Classifier, Locked))
        dated.about["made"], locked.lock = datetime.date(2024, 5, 6), threading.Lock()
        own = DigitReader(net, reader.settings)
        for model, rows in [(own, images), (dated, ROWS), (locked, ROWS)]:
            for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
                self.assertEqual(answers(twin, rows), answers(model, rows))
                self.assertEqual(twin.about, model.about)

    def test_copies_do_not_go_through_the_dict(self):
        model = Classifier((4,), epochs=1).fit(ROWS, LABELS)
        model.net_.remark, model.itself = ["not in the dict"], model
        self.assertIs(copy.copy(model).net_, model.net_)
        twin = copy.deepcopy(model)
        self.assertIs(twin.itself, twin)
        self.assertEqual(twin.net_.remark, model.net_.remark)
        self.assertIsNot(twin.net_.remark, model.net_.remark)
