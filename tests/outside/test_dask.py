from purenet import to_dict, train_table
from purenet.digits import train_reader
from purenet.files import read_image_folder

from ..cli.test_images import write_picture
from ..helpers.common import FolderCase, fruit, needs
from ..helpers.pages import drawn


@needs("distributed")
class Dask(FolderCase):
    def test_a_local_cluster_renders_frames_and_trains_folds(self):
        from distributed import Client

        for name, digit in [("ring", 0), ("hook", 7)]:
            for height in (30, 36):
                write_picture(self.folder / name / f"{height}.png", drawn(digit, height))
        table = [{**row, "fruit": label} for row, label in zip(*fruit(40))]

        def results(executor):
            small = {"epochs": 2, "executor": executor}
            model, scores = train_table(table, "fruit", folds=3, **small)
            readers = [
                train_reader(per_class=60, **small),
                train_reader(*read_image_folder(self.folder), **small),
            ]
            return scores, list(map(to_dict, [model, *readers]))

        local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with Client(n_workers=2, **local) as client:
            self.assertEqual(results(client.get_executor()), results(None))
            counts = client.run(lambda dask_worker: dask_worker.state.executed_count)
        self.assertGreater(min(counts.values()), 0)
