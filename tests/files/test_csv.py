"""Reading tables: each way to save a file gives the right values, or an error that helps."""

from __future__ import annotations

import csv
import gzip
import io
import random
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from purenet.files.table import splitting
from purenet.files.table.reading import CsvTable, read_csv, read_table

CLEAN = "name,size,count\nAnn,1.5,10\nBo,-2.25,20\nCy,3.0,35\n"
ROWS = [
    {"name": "Ann", "size": 1.5, "count": 10},
    {"name": "Bo", "size": -2.25, "count": 20},
    {"name": "Cy", "size": 3.0, "count": 35},
]


class FileTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "data.csv")

    def write(self, content: str | bytes) -> Path:
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.path

    def table(self, content: str, **options: Any) -> CsvTable:
        return read_table(self.write(content), **options)

    def column(self, *cells: object, **options: Any) -> CsvTable:
        """A table whose column x holds the cells, from line 2 on."""
        return self.table("row,x\n" + "".join(f'r,"{cell}"\n' for cell in cells), **options)

    def assert_refused(self, content: str | bytes, *parts: str, **options: Any) -> None:
        with self.assertRaises(ValueError) as caught:
            read_csv(self.write(content), **options)
        for part in ("data.csv", *parts):
            self.assertIn(part, str(caught.exception))


class LayoutTest(FileTest):
    def test_every_way_to_save_gives_the_same_rows(self) -> None:
        head, body = CLEAN.split("\n", 1)
        forms = {
            "clean": CLEAN,
            "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
            "CR": CLEAN.replace("\n", "\r"),
            "no last line end": CLEAN.strip(),
            "tabs": CLEAN.replace(",", "\t"),
            "pipes": CLEAN.replace(",", "|"),
            "runs of spaces": CLEAN.replace(",", "   ").replace("\n", " \n "),
            "padding": CLEAN.replace(",", " , "),
            "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
            "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
            "declared separator": "sep=:\n" + CLEAN.replace(",", ":"),
            "trailing separators": CLEAN.replace("\n", ",\n"),
            "trailing separator in the header": f"{head},\n{body}",
            "trailing separators in the rows": head + "\n" + body.replace("\n", ",\n"),
            "blank rows": "\n" + CLEAN.replace("\n", "\n \n,,\n"),
            "title": "Sizes, 2024\n\n" + CLEAN,
            "title as wide as the table": "Sizes, counts, names\n\n" + CLEAN,
            "padded title": "Sizes,,\nDate:,2024-03-19,\n" + CLEAN,
            "group names": "Who,What,\n" + CLEAN,
            "units": f"{head}\n,cm,-\n{body}",
            "comments": "# a, b, c\n" * 300 + CLEAN.replace("Bo", "# d, e, f\n#g\nBo"),
            "repeated header": CLEAN.replace("Bo", f"\ufeff{head}\nBo"),
            "total and source": CLEAN + "Total,2.25,65\n\nSource: a, b\n",
            "second section": CLEAN.replace("Cy", f"\nSouth site\n{head}\nCy"),
            "padded section title": CLEAN.replace("Cy", f"South,,\n{head}\nCy"),
            "subtotal": CLEAN.replace("Cy", "North total,-0.75,30\nCy"),
            "code fence": f"```csv\n{CLEAN}```\n",
        }
        for form, content in forms.items():
            with self.subTest(form):
                self.assertEqual(repr(read_csv(self.write(content))), repr(ROWS))

    def test_lines_and_notes(self) -> None:
        table = self.table('Title\n\na;b\n1,5;"x\ny"\n\n2,5;z\n')
        self.assertEqual(table.lines, [4, 7])
        self.assertEqual(table.text("b"), ["x\ny", "z"])
        for part in ("semicolon", "Skipped line 1", "decimal comma", "several lines"):
            self.assertIn(part, " ".join(table.notes))
        self.assertEqual(self.table(CLEAN).notes, [])

    def test_files_without_a_header_keep_every_row(self) -> None:
        for content in (
            "5.1,3.5,a\n4.9,3.0,b\n",
            "5.1,,\n4.9,3.0,b\n",
            "1,2,3\n4,5,6\n",
            "1,5;2,5\n3,5;4,5\n",
            "#ff0000,1\n#00ff00,2\n",
            "2007,2008\n2001,2003\n",
            "red,big\nred,small\nblue,big\n",
            "ham\tSee you!\nspam\tCall now\nham\tOk\n",
        ):
            with self.subTest(content):
                table = self.table(content)
                self.assertEqual(table.names[:2], ["column1", "column2"])
                self.assertEqual(len(table.lines), content.count("\n"))
        self.assertEqual(self.table("Iris flowers\n1,2,a\n3,4,b\n").lines, [2, 3])

    def test_names(self) -> None:
        for content, names in {
            "color,size\nred,big\n": ["color", "size"],
            ", a  b \n0,1.5\n": ["column1", "a b"],
            "#,name\n1,x\n": ["#", "name"],
            "a,a,A,a_2\n1,2,3,4\n": ["a", "a_2_", "A", "a_2"],
            "0,1,2\n.5,.2,.1\n": ["0", "1", "2"],
            "land,2019,2020\nA,1,2\n": ["land", "2019", "2020"],
            "land,1/22/20,1/23/20\nA,1,2\n": ["land", "1/22/20", "1/23/20"],
            "city\nNew York\nLos Angeles\n": ["city"],
            "a,b\n1,x;y\n2,z;w\n": ["a", "b"],
        }.items():
            with self.subTest(content):
                self.assertEqual(self.table(content).names, names)

    def test_a_first_row_that_could_be_either_is_refused(self) -> None:
        for content in ("5.1x,3.5\n4.9,3.0\n", "5.1x,a\n4.9,a\n", "4,6,8,10,12\n1,0,0,2,1\n"):
            self.assert_refused(content, "line 1", "header=True")
            self.assertTrue(self.table(content, header=True).has_header)
            self.assertEqual(self.table(content, header=False).lines, [1, 2])

    def test_one_column_with_decimal_commas(self) -> None:
        self.assert_refused("x\n1,5\n2,5\n", 'separator="tab"')
        self.assertEqual(self.table("x\n1,5\n2,5\n", separator="tab").values("x"), [1.5, 2.5])

    def test_expected_names_find_the_header_or_its_absence(self) -> None:
        expected = ["color", "size"]
        table = self.table("My, list\nSIZE,Color\nbig,red\n", expected=expected)
        self.assertEqual((table.text("color"), table.lines), (["red"], [3]))
        self.assertEqual(self.table("red,big\n", expected=expected).lines, [1])
        self.assertEqual(self.table("red,big\nblue,size\n", expected=expected).lines, [1, 2])
        self.assertEqual(self.table("1,\n", expected=expected).values("column2"), [None])
        self.assertEqual(self.table("7,9\n1,2\n", expected=["7", "9"]).lines, [2])
        self.assertEqual(self.table("my city\nNew York\n", expected=["my city"]).names, ["my city"])

    def test_a_total_is_known_by_its_sums(self) -> None:
        rows = "".join(f"r{i},{i},{i}.5\n" for i in range(1, 7))
        self.assertEqual(len(self.table(f"n,a,b\n{rows},21,24\n").lines), 6)
        self.assertEqual(len(self.table(f"n,a,b\n{rows},21,25\n").lines), 7)
        self.assertEqual(len(self.table("n,a\nTotal,1\nPart,2\nTotal,5\n").lines), 3)

    def test_a_subtotal_needs_a_label_or_an_empty_key(self) -> None:
        for label in ("Zwischensumme", ""):
            block = f"a,11,1.5\nb,22,2.5\nc,34,4\n{label},67,8\n"
            content = "n,a,b\n" + block * 3 + "Total,201,24\n"
            self.assertEqual(self.table(content).raw("n"), list("abc" * 3))
        by_chance = "quantity,price\n" + "10,30\n20,60\n10,30\n40,120\n" * 3
        self.assertEqual(len(self.table(by_chance).lines), 12)
        self.assertEqual(len(self.table("n,a\nx,1\ny,2\n,3\nz,7\n,4\n").lines), 5)

    def test_most_rows_may_leave_out_an_empty_last_cell(self) -> None:
        rows = read_csv(self.write("a,b,note\n1,2\n3,4,late\n5,6\n7,8\n"))
        self.assertEqual([row["note"] for row in rows], [None, "late", None, None])

    def test_a_quoted_empty_cell_is_a_row_of_a_single_column(self) -> None:
        self.assertEqual(self.table('a\n1\n""\n \n3\n""\n').values("a"), [1, None, 3, None])

    def test_r_leaves_row_names_out_of_the_header(self) -> None:
        for content in ('"a" "b"\n"1" 0.5 "x"\n"2" 0.7 "y"\n', "a\tb\nFiat\t0.5\tx\nKia\t0.7\ty\n"):
            table = self.table(content)
            self.assertEqual((table.names, table.values("a")), (["column1", "a", "b"], [0.5, 0.7]))

    def test_quotes_between_tabs_may_be_bare(self) -> None:
        for texts in (['"Hi" she said', "ok", "fine"], ['"open', "ok", 'shut"']):
            content = "n\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts))
            self.assertEqual(self.table(content).values("text"), texts)
        self.assertEqual(self.table('n\ttext\n1\t"a ""b"""\n').values("text"), ['a "b"'])

    def test_a_row_of_empty_cells_is_kept_for_prediction(self) -> None:
        content = "a,b\n1,2\n,\n\n3,4\n,\n"
        self.assertEqual(self.table(content, expected=["a", "b"]).lines, [2, 3, 5])
        self.assertEqual(self.table("a\n1\n\n3\n", expected=["a"]).values("a"), [1, None, 3])
        self.assertEqual(self.table(content).lines, [2, 5])

    def test_damage_is_named(self) -> None:
        self.assert_refused(CLEAN.replace("Bo,", ""), "line 3", "2 cell", "has 3")
        self.assert_refused(CLEAN.replace("Bo", "Bo, Jr"), "line 3", "4 cell")
        self.assert_refused("a,b\n1,5,2\n2,5,3\n", "line 1")
        self.assert_refused(CLEAN.replace("Bo", '"Bo'), "line 3", "quote")
        self.assert_refused('a,b\n1,"x\n2,y\n3,"z"\n', "line 2", "quote")
        self.assert_refused('a,b\n1,"x', "line 2", "quote")
        self.assert_refused(" \n", "empty")
        self.assert_refused("a,b\n", "no rows")


class FormatTest(FileTest):
    def test_other_formats_are_named(self) -> None:
        self.assert_refused(b"PK\x03\x04\x14\x00", "Excel")
        self.assert_refused(gzip.compress(CLEAN.encode()), "unpack")
        self.assert_refused('[\n {"a": 1, "b": 2}\n]', "JSON")
        self.assert_refused("<!DOCTYPE html>\n<html>", "web page")

    def test_encodings(self) -> None:
        text = CLEAN.replace("Bo", "Zoë")
        self.assert_refused(text.encode("cp1252"), "line 3", 'encoding="cp1252"')
        self.assert_refused(text.encode("utf-16"), 'encoding="utf-16"')
        self.assert_refused(CLEAN.encode("utf-16-le"), 'encoding="utf-16"')
        self.assert_refused(text, "unknown", encoding="klingon")
        for encoding in ("cp1252", "utf-16"):
            self.assertEqual(
                read_csv(self.write(text.encode(encoding)), encoding)[1]["name"], "Zoë"
            )

    def test_limits(self) -> None:
        self.assert_refused("1," * splitting.MAX_COLUMNS + "1\n", "100,000 columns")
        with mock.patch.object(splitting, "MAX_MEGABYTES", 0):
            self.assert_refused(CLEAN, "limit")

    def test_long_cells_are_read_quickly_and_quoted_briefly(self) -> None:
        limit, start = csv.field_size_limit(), time.perf_counter()
        for piece in ("1", "1,", "1 ", "1.", "a", "$"):
            with self.assertRaises(ValueError) as caught:
                self.column(1, 2, piece * 150_000 + "x", 4).values("x")
            self.assertLess(len(str(caught.exception)), len(str(self.path)) + 200)
        self.assertLess(time.perf_counter() - start, 20)
        self.assertEqual(csv.field_size_limit(), limit)

    def test_threads_may_read_long_cells_together(self) -> None:
        content, lengths = "a,b\n" + f"1,{'x' * 140_000}\n" * 8, []

        def read() -> None:
            lengths.extend(len(read_table(io.StringIO(content)).lines) for _ in range(3))

        threads = [threading.Thread(target=read) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(lengths, [8] * 12)

    def test_open_files(self) -> None:
        self.assertEqual(read_csv(io.StringIO(CLEAN)), ROWS)
        for mode in ("r", "rb"):
            with open(self.write(CLEAN), mode) as file:
                self.assertEqual(read_csv(file), ROWS)

    def test_a_missing_file_is_an_os_error(self) -> None:
        self.assertRaises(FileNotFoundError, read_csv, self.path)


class ColumnTest(FileTest):
    def test_spellings_of_numbers(self) -> None:
        for cell, number in {
            "1e3": 1000,
            "+.5": 0.5,
            "1,234.5": 1234.5,
            "1.234,5": 1234.5,
            "1\u202f234,5": 1234.5,
            "1'234.5": 1234.5,
            "1,234,567": 1234567,
            "12,34,567": 1234567,
            "-$1,200.50": -1200.5,
            "3,5 €": 3.5,
            "12.3%": 0.123,
            "−2.5": -2.5,
            "(2.5)": -2.5,
            "2.5-": -2.5,
            " $(1.50)": -1.5,
            " $-   ": 0,
            " -   ": 0,
            "R$ 7,5": 7.5,
            "１２．５": 12.5,
        }.items():
            with self.subTest(cell):
                self.assertEqual(self.column(cell, 0).values("x"), [number, 0])

    def test_a_typo_is_named_by_line_column_and_value(self) -> None:
        for typo in ("2.5x", "1O", "inf", "1e999", "1_000", "٣", "1.2.3", "--5", "\x1b[0m"):
            with self.subTest(typo):
                content = CLEAN.replace("-2.25", typo)
                self.assert_refused(content, "line 3", "'size'", repr(typo), "numeric=")
                table = self.table(content)
                self.assertEqual(table.values("count"), [10, 20, 35])
                self.assertEqual(table.numbers("size", lenient=True), [1.5, None, 3.0])
                self.assertRaises(ValueError, table.numbers, "size")
                self.assertEqual(read_csv(self.path, categorical=["size"])[1]["size"], typo)
                self.assertIsNone(read_csv(self.path, numeric=["size"])[1]["size"])

    def test_a_frequent_word_among_measurements_is_refused(self) -> None:
        self.assertRaises(ValueError, self.column(*range(30), *["unknown"] * 10).values, "x")

    def test_codes_stay_text(self) -> None:
        for cells in (
            ["007", "120"],
            ["1" * 25, "2"],
            ["1", "2", "3", "4", "5more"] * 4,
            ["A/5 21171", "113803", "373450", "PC 17599", "330877", "17463", "PP 9549", "349909"],
            ["10.0.0.1", "192.168.100.200", "10.0.0.2"],
            ["None", "Mild", "-", "Na"],
        ):
            self.assertEqual(self.column(*cells).values("x"), cells)
        self.assertEqual(self.column("007", "120").numbers("x"), [7, 120])

    def test_long_whole_numbers_are_exact(self) -> None:
        self.assertEqual(self.column(2**63 - 1, "", "-").values("x"), [2**63 - 1, None, None])

    def test_missing_cells(self) -> None:
        for word in ("", "?", "NA", "n/a", "NaN", "None", "-", "#N/A", "#DIV/0!", "#SPILL!", "#NV"):
            self.assertEqual(self.column(1, word, 3).values("x"), [1, None, 3])
        self.assertEqual(self.column("", "NA").kind("x"), "empty")
        self.assertEqual(self.column("M", "NA", "F").values("x"), ["M", None, "F"])
        self.assertEqual(self.column("EU", "NA", "").values("x"), ["EU", "NA", None])

    def test_dates_stay_text(self) -> None:
        for date in ("2024-01-31", "2024-01-31T10:00:00Z", "1/31/24 9:05 PM", "31.01.2024"):
            table = self.column(date, "")
            self.assertEqual((table.kind("x"), table.values("x")), ("date", [date, None]))
        self.assertEqual(self.column("31 Jan 2024", "March 3, 2023").kind("x"), "date")

    def test_text_is_tidied_and_raw_is_not(self) -> None:
        table = self.column(" Zoe\u0308\xa0B ", "NA")
        self.assertEqual(table.text("X"), ["Zoë B", None])
        self.assertEqual(table.raw("x"), [" Zoe\u0308\xa0B ", "NA"])

    def test_the_decimal_mark_is_decided_for_the_whole_file(self) -> None:
        self.assertEqual(self.table("a;b\n1.234;0,5\n").values("a"), [1234])
        self.assertEqual(self.table("a;b\n1.234;0.5\n").values("a"), [1.234])
        self.assertEqual(self.table("a;b\n1,234;0,5\n").values("a"), [1.234])
        self.assertEqual(self.table("a,b\n1.234,5\n").values("a"), [1.234])
        self.assertEqual(self.table("a;b\n1.234;5\n", decimal=",").values("a"), [1234])

    def test_numbers_with_two_readings_are_refused(self) -> None:
        self.assert_refused("a;b\n7;5\n1.234;5\n", "line 3", "'1.234'", "decimal=")
        self.assert_refused('a,b\n"1,234",5\n', "line 2", "'1,234'", "decimal=")
        self.assert_refused("a;b\n1,5;1.5\n2,5;2,5\n", "line 2", "'1.5'", "decimal mark")
        self.assert_refused("a,b\n5%,1\n7,2\n", "line 3", "unit")
        self.assert_refused("a,b\n$5,1\n€7,2\n", "line 3", "unit")


class PropertyTest(FileTest):
    def test_random_tables_come_back_as_written(self) -> None:
        rng = random.Random(0)
        words = ["red", "two words", "a, b", "c;d", 'say "hi"', "two\nlines", "Zoë", "None"]
        makers: list[Any] = [
            lambda: rng.randint(-(10**6), 10**6),
            lambda: rng.uniform(-1000, 1000),
            lambda: rng.choice(words),
        ]
        for _ in range(300):
            columns = [makers[1], *rng.choices(makers, k=rng.randint(1, 5))]
            names = [f"name {i}" for i in range(len(columns))]
            rows = [
                [make() if i == 0 or rng.random() < 0.9 else None for i, make in enumerate(columns)]
                for _ in range(rng.randint(1, 12))
            ]
            text, mark = io.StringIO(), rng.choice(".,")
            text.write(rng.choice(["", "\ufeff", "A title\n\n", "# a comment, too\n"]))
            quoting: Any = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
            writer = csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=quoting)
            writer.writerow(names)
            for row in rows:
                writer.writerow(str(x).replace(".", mark) if type(x) is float else x for x in row)
            expected = [dict(zip(names, row)) for row in rows]
            found = read_csv(self.write(text.getvalue()))
            self.assertEqual(repr(found), repr(expected), text.getvalue())

    def test_random_text_is_read_or_refused_but_never_crashes(self) -> None:
        rng = random.Random(1)
        pieces = [*'\n\n\n,,,;\t "#.-%012a', "1.234", "NA", "Total", "2020", "# ", "²", "\xa0"]
        for _ in range(1500):
            content = "".join(rng.choices(pieces, k=rng.randint(1, 30)))
            header, expected = rng.choice([None, True, False]), rng.choice([None, ["a", "0"]])
            try:
                table = self.table(content, header=header, expected=expected)
                for name in table.names:
                    self.assertEqual(len(table.values(name)), len(table.lines))
            except ValueError as error:
                self.assertIn("data.csv", str(error), content)
                self.assertRegex(str(error), "line|empty|no rows|JSON", content)
