import csv
import datetime
import zipfile

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from saves.errors import BadFile
from saves.importing import read_file
from tests.faults.support import capped, getaway, posix_only, refusal
from tests.saves.importing.samples import said

TABLE = [
    ["Omens"],
    [],
    ["d20", "Result", "Effect", "Points"],
    ["1-18", "Mud, and «туман»; then rain.", "", ""],
    [19, "Asleep.", "senseless", -2],
    [20, "Mist.", "destroyed", 0],
]
ROSTER = [
    ["Name", "Movement", "Number Appearing"],
    ["Fen Goat", 120, 6],
    ["Топляк", "90' (30')", "1d4 (2d6)"],
]


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down + 2, across + 1, cell)
    book.save(path)


def write_ods(path, sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := Table(name=name))
        for row in rows:
            sheet.addElement(line := TableRow())
            for value in row:
                kind = {} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := TableCell(**kind or {"valuetype": "string"}))
                cell.addElement(P(text=value))
    book.save(path)


def as_csv(folder, rows, delimiter):
    with (folder / "a.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return read_file(folder / "a.csv")


@pytest.mark.parametrize(
    ("suffix", "write"), [("xlsx", write_xlsx), ("xls", write_xls), ("ods", write_ods)]
)
def test_a_table_and_a_roster_are_the_same_as_csv_and_as_a_workbook(tmp_path, suffix, write):
    write(
        path := tmp_path / f"a.{suffix}", {"Sheet1": TABLE, "Beasts": ROSTER, "Read me": [["Hi"]]}
    )
    found = read_file(path)
    assert (found.tables["Omens"].die, len(found.members)) == ("d20", 2)
    assert '"Read me" was left out' in said(found)
    for delimiter in ",;\t":
        assert found.tables == as_csv(tmp_path, TABLE, delimiter).tables
        assert found.members == as_csv(tmp_path, ROSTER, delimiter).members


def test_a_range_that_became_a_date_is_refused(tmp_path):
    rows = [["d6", "Result"], [datetime.date(2026, 1, 3), "Mud."], ["4-6", "Fog."]]
    write_xlsx(tmp_path / "a.xlsx", {"Omens": rows})
    with pytest.raises(BadFile, match=r"line 2.*looks like a date"):
        read_file(tmp_path / "a.xlsx")


def write_sparse(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Mud."
    book.save(path)


def write_bomb(path):
    write_xlsx(plain := path.with_name("plain.xlsx"), {"Omens": TABLE})
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as bomb:
        for name in source.namelist():
            bomb.writestr(name, source.read(name).replace(b"Mist.", b"a" * 50_000_000))


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("write", [write_sparse, write_bomb])
def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(tmp_path, write):
    write(path := tmp_path / "a.xlsx")
    assert "too large" in refusal(getaway("import", tmp_path / "marsh", path, prepare=capped))
