"""The pad's server, and the command that starts it. tests/outside/test_pad_page.py has its page."""

import contextlib
import http.client
import io
import json
import socket
import struct
import threading
import time
from unittest import mock

from purenet.cli import draw
from purenet.digits import DigitReader
from purenet.digits.reader import teaching
from purenet.files import load_model, save_model
from purenet.network import MLP
from purenet.views.pad import lessons
from purenet.views.pad.server import MOST_BYTES, PadServer
from purenet.views.terminal import Screen

from ..helpers.common import FolderCase

UPRIGHT = [[float(18 <= x < 23 and 16 <= y < 64) for x in range(40)] for y in range(80)]
DRAWING = {"width": 40, "ink": [int(255 * ink) for row in UPRIGHT for ink in row]}
BODY = json.dumps(DRAWING).encode()


def stroke_reader(classes=None):
    """A reader whose answers are known: 1 for an upright stroke, and 7 for a level one."""
    net = MLP([256, 10], output="softmax", seed=0)
    for pixel, weights in enumerate(net.weights[0]):
        y, x = divmod(pixel, 16)
        weights[:] = [0.0] * 10
        weights[1], weights[7] = 0.3 * (x in (7, 8)), 0.3 * (y in (7, 8))
    settings = {"size": 16, "frame": "strokes", "fill": 0.8, "features": "pixels"}
    return DigitReader(net, settings, classes)


def request(port, path, body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as client:
        client.request("GET" if body is None else "POST", path, body, headers)
        response = client.getresponse()
        return response.status, response.read()


def post(port, path, **question):
    return json.loads(request(port, path, json.dumps(question).encode())[1])


class PadCase(FolderCase):
    def setUp(self):
        """Serve a pad for the length of a test, during which it must print nothing."""
        super().setUp()
        self.cleanup, printed = contextlib.ExitStack(), io.StringIO()
        self.addCleanup(lambda: self.assertEqual(printed.getvalue(), ""))
        self.addCleanup(self.cleanup.close)
        self.cleanup.enter_context(contextlib.redirect_stderr(printed))
        self.cleanup.enter_context(mock.patch.object(teaching, "REHEARSED_PER_CLASS", 1))
        self.port, self.file = 0, self.folder / "mine.json"
        self.start(stroke_reader())

    def start(self, reader):
        self.reader, self.server = reader, PadServer(self.port)
        self.server.model = self.model = self.pad_on_the_file(reader)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.cleanup.callback(self.stop)

    def pad_on_the_file(self, reader):
        return lessons.TaughtReader(reader, "strokes.json", str(self.file), Screen(None))

    def saved_classes(self):
        return sorted(k for _, k in lessons.load_reader(self.file).lessons.taught)

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


class Server(PadCase):
    def ask(self, path, body=None, **headers):
        return request(self.port, path, body, **headers)

    def test_it_listens_on_loopback_alone(self):
        self.assertEqual(self.server.socket.getsockname(), ("127.0.0.1", self.port))

    def test_the_page_is_self_contained(self):
        status, page = self.ask("/")
        self.assertEqual(status, 200)
        self.assertNotRegex(page, rb'https?:|src=|href="(?!data:)|url\(')

    def test_the_model_answers(self):
        (mark,) = post(self.port, "/read", **DRAWING)["marks"]
        self.assertEqual(mark["probabilities"], self.reader.predict_proba([UPRIGHT])[0])
        self.assertEqual((mark["label"], mark["picture"]), ("1", self.reader.see(UPRIGHT)))

    def test_a_blank_pad_gets_no_guess(self):
        self.assertEqual(post(self.port, "/read", width=40, ink=[0] * 1600)["marks"], [])
        self.assertEqual(post(self.port, "/read")["marks"], [])

    def test_a_lesson_changes_the_answer(self):
        before = post(self.port, "/read", **DRAWING)
        after = post(self.port, "/teach", labels=["4"], **DRAWING)
        self.assertGreater(*(a["marks"][0]["probabilities"][4] for a in (after, before)))
        changes = {"lessons": "1 lesson, saved in mine.json", "undos": 1}
        self.assertEqual(after["model"], {**before["model"], **changes})

    def test_what_is_no_drawing_or_no_lesson_is_refused(self):
        for body in (b"", b"[1]", b'{"ink": [300]}', b'{"ink": 9}', b'{"ink": [1], "width": 0}'):
            self.assertEqual(self.ask("/read", body)[0], 400)
        for lesson in ({}, {"labels": ["cat"]}, {"labels": ["1", "2"]}):
            self.assertEqual(self.ask("/teach", json.dumps({**DRAWING, **lesson}))[0], 400)
        self.assertEqual(self.reader.net.weights, stroke_reader().net.weights)

    def test_it_serves_no_files(self):
        for path in ("/page.html", "/server.py", "/../pyproject.toml", "/read"):
            self.assertEqual(self.ask(path)[0], 404)

    def test_host_and_origin_must_be_its_own(self):
        own = f"localhost:{self.port}"
        self.assertEqual(self.ask("/read", BODY, Host=own, Origin=f"http://{own}")[0], 200)
        for host in ("", "other.invalid", f"localhost.invalid:{self.port}", "localhost:1"):
            self.assertEqual(self.ask("/", Host=host)[0], 403)
            self.assertEqual(self.ask("/read", BODY, Host=host)[0], 403)
        for origin in ("null", "http://other.invalid", "http://127.0.0.1:1"):
            self.assertEqual(self.ask("/teach", BODY, Origin=origin)[0], 403)

    def test_a_bad_size_is_refused_unread(self):
        for length in ("-1", "many", str(MOST_BYTES + 1), "9" * 5000):
            self.assertEqual(self.ask("/read", b"", Content_Length=length)[0], 400)

    def test_it_outlives_malformed_dropped_and_idle_connections(self):
        half = b"POST /read HTTP/1.1\r\nContent-Length: 99\r\n\r\nabc"
        requests = [b"", b"\x16\x03\xff\r\n\r\n", b"GET /\r\n\r\n", b"PUT / HTTP/1.1\r\n\r\n", half]
        with socket.create_connection(("127.0.0.1", self.port)):
            for request in requests:
                with socket.create_connection(("127.0.0.1", self.port), timeout=5) as client:
                    client.sendall(request)
                    client.shutdown(socket.SHUT_WR)
                    self.assertNotIn(b"200 OK", client.recv(100))
            with socket.create_connection(("127.0.0.1", self.port)) as client:
                client.sendall(half)
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.assertEqual(self.ask("/read", BODY)[0], 200)


def bar(row):
    """A lesson that is like no other: a level line at this height, for the class of that number."""
    return [[float(at // 16 == row) for at in range(256)]], [str(row)]


class SharedFile(PadCase):
    def test_two_pads_keep_each_others_lessons(self):
        other = self.pad_on_the_file(stroke_reader())
        for pad, row in [(self.model, 0), (other, 3), (self.model, 6), (other, 9)]:
            pad.teach(bar(row))
        self.assertEqual(self.saved_classes(), [0, 3, 6, 9])
        self.assertEqual(self.model.undo(), [])  # it would take the 9 with it
        self.assertEqual(other.undo(), ["9"])
        self.assertEqual(self.saved_classes(), [0, 3, 6])
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_two_pads_that_save_at_once_take_turns(self):
        def slow_save(*args):
            time.sleep(0.3)
            save_model(*args)

        other = threading.Thread(target=self.pad_on_the_file(stroke_reader()).teach, args=[bar(3)])
        with mock.patch.object(lessons, "save_model", slow_save):
            other.start()
            self.model.teach(bar(6))
            other.join()
        self.assertEqual(self.saved_classes(), [3, 6])

    def test_a_crashed_pads_lock_is_taken_over(self):
        (self.folder / "mine.json.lock").mkdir()
        with mock.patch.object(lessons, "LOCK_SECONDS", 0.1):
            self.model.teach(bar(3))
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_another_model_is_not_overwritten_and_the_lesson_waits(self):
        save_model(stroke_reader([*"abcdefghij"]), self.file)
        self.model.teach(bar(3))
        self.assertIn("NOT SAVED", self.model.status())
        self.assertEqual(load_model(self.file).classes_[0], "a")
        self.file.unlink()
        self.pad_on_the_file(stroke_reader()).teach(bar(9))
        self.model.teach(bar(6))
        self.assertEqual(self.saved_classes(), [3, 6, 9])

    def test_damaged_lessons_are_refused(self):
        blank = [0.0] * 256
        for kept in [
            3,
            {"lessons": []},
            *({"origin": 1, "lessons": [a]} for a in [[[1], 1], [blank, 10]]),
        ]:
            self.reader.about["pad"] = kept
            save_model(self.reader, self.file)
            self.assert_refuses("are damaged", lessons.load_reader, self.file)


class Command(PadCase):
    def draw(self, *args, lessons=0):
        """Run `draw`, with a visitor who gives some lessons and then presses Ctrl-C."""

        def visit(server):
            for _ in range(lessons):
                threading.Thread(target=server.handle_request).start()
                post(server.server_port, "/teach", labels=["4"], **DRAWING)
            self.served = server
            raise KeyboardInterrupt

        trainer = mock.patch.object(draw, "train_reader", return_value=stroke_reader())
        with mock.patch.object(PadServer, "serve_forever", visit), trainer as self.training:
            return self.cli("draw", *args)

    def test_a_restart_takes_the_same_port_and_a_busy_one_is_passed_over(self):
        with mock.patch.object(draw, "USUAL_PORT", self.port):
            self.draw()
            self.assertIn(self.served.server_port - self.port, range(1, 20))
            self.stop()
            for _ in range(2):
                self.assertIn(f":{self.port}/", self.draw())

    def test_faults_are_found_before_training(self):
        notes = self.write("notes.txt", ["mine"])
        for words, args in [
            ("cannot use port", ["--port", self.port]),
            ("65535", ["--port", 70_000]),
            ("other than a purenet model", ["--save", notes]),
        ]:
            with self.assertRaisesRegex(SystemExit, words):
                self.draw(*args)
            self.training.assert_not_called()

    def test_lessons_are_kept_only_where_save_says(self):
        model, mine = self.folder / "m.json", self.folder / "mine.json"
        save_model(stroke_reader(), model)
        original = model.read_bytes()
        self.assertIn("1 lesson, not kept", self.draw(model, "--port", 0, lessons=1))
        shown = self.draw(model, "--port", 0, "--save", mine, lessons=2)
        self.assertIn("2 lessons, saved in mine.json", shown)
        self.assertEqual(model.read_bytes(), original)
        taught = self.served.model.reader.predict_proba([UPRIGHT])
        self.assertEqual(load_model(mine).predict_proba([UPRIGHT]), taught)
        self.assertNotEqual(load_model(model).predict_proba([UPRIGHT]), taught)

        for start in ([], [model], [mine]):
            self.assertIn("Going on from", self.draw(*start, "--port", 0, "--save", mine))
            self.assertEqual(self.served.model.reader.predict_proba([UPRIGHT]), taught)
        save_model(stroke_reader([*"abcdefghij"]), model)
        with self.assertRaisesRegex(SystemExit, "holds another model"):
            self.draw(model, "--port", 0, "--save", mine)

    def test_a_failed_save_is_told_and_tried_again_at_the_end(self):
        full = OSError("the disk is full")
        for second_try, fate in [(full, "NOT SAVED"), (None, "saved in mine.json")]:
            with mock.patch.object(lessons, "save_model", side_effect=[full, second_try]):
                shown = self.draw("--port", 0, "--save", self.file, lessons=1)
            self.assertRegex(shown, f"(?s)the disk is full.*{fate}")
