import csv
import json
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

from mapkit.api.cooldowns import fit_cooldowns
from mapkit.errors import MapkitError

# A name, turns and seconds. Four seconds a turn, but for the two outliers.
WAITS = [("=1+1", 2, 8), ("007", 3, 12), ("Łódź", 5, 20), ("Slow!A1", 2, 26), ("Quick", 6, 8)]


@pytest.fixture
def roster(workspace):
    text = "format = 1\n[rules]\ncharge_per_turn = 3\n"
    for index, (name, turns, seconds) in enumerate(WAITS):
        text += (
            f'[characters.c{index}]\nname = "{name}"\nhealth = 5\n'
            "weapon = { damage = 1, seconds = 0.5 }\n"
            f'basic = {{ name = "{name}", damage = 1, cooldown = {turns}, seconds = {seconds} }}\n'
        )
    path = workspace / "cast.toml"
    path.write_text(text + "ultimate = { damage = 1, charge = 28, seconds = 120 }", "utf-8")
    return path


def basics(table, key):
    return [row[key] for row in table["abilities"] if row["slot"] == "basic"]


def test_outliers_are_flagged_and_do_not_drag_the_fit(roster):
    table = fit_cooldowns(roster)
    assert table["seconds_per_turn"] == {"cooldown": 4, "charge": 12}
    assert basics(table, "suggested_turns") == [2, 3, 5, 7, 2]
    assert basics(table, "outlier") == [None, None, None, "too few turns", "too many turns"]


def test_a_weapon_faster_than_a_turn_is_no_outlier(roster):
    weapon = fit_cooldowns(roster)["abilities"][0]
    assert (weapon["suggested_turns"], weapon["outlier"]) == (1, None)


def test_a_roster_with_no_seconds_gives_a_table_to_fill_in(run, workspace):
    (workspace / "bare.toml").write_text("format=1\n[characters.a]\nhealth=1\nweapon={damage=1}")
    result = run("cooldowns", "bare", "-o", "bare.xlsx", "--format", "json")
    assert "nothing to fit" in result.stderr
    assert json.loads(result.stdout)["seconds_per_turn"] == {"cooldown": None, "charge": None}
    assert openpyxl.load_workbook("bare.xlsx").active["A9"].value == "a"


@pytest.mark.parametrize(
    "content",
    [
        b"character,ability,seconds\nc2,basic,90.5\n",
        "\ufeffsep=;\r\nMy list;;\r\nSeconds (s); ABILITY ;Note\r\n90,5;łódź;x\r\n;;\r\n".encode(),
        "Character\tAbility\tSeconds\nŁódź\tŁódź\t1:30.5\nc0\tweapon\t-\n".encode("utf-16"),
        b'character,ability,seconds\rC2, Basic,"90,5 s"\r',
    ],
)
def test_a_csv_as_people_save_it_outranks_the_roster(roster, workspace, content):
    (workspace / "seconds.csv").write_bytes(content)
    assert basics(fit_cooldowns(roster, seconds="seconds.csv"), "seconds") == [8, 12, 90.5, 26, 8]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("c4,Quik,3", 'did you mean "Quick"'),
        ("Quack,basic,3", 'no character "Quack"'),
        (",basic,3", "more than one ability"),
        ("c4,basic,soon", 'cannot be "soon"'),
        ("c4,basic,-3", 'cannot be "-3"'),
        ("c4,basic,7,5", "more cells than the heading"),
        ('c4,basic,"1,250"', "could mean 1250 or 1.250"),
        ("c1,007,5", "other seconds on line 2"),
    ],
)
def test_a_bad_row_is_named_by_its_line(roster, workspace, row, words):
    (workspace / "seconds.csv").write_text(f"character,ability,seconds\nc1,basic,4\n{row}\n")
    with pytest.raises(MapkitError, match=words) as caught:
        fit_cooldowns(roster, seconds="seconds.csv")
    assert caught.value.line == 3


def test_a_csv_with_no_seconds_is_not_passed_over_in_silence(roster, workspace):
    (workspace / "seconds.csv").write_text("character,ability,seconds\nc1,basic,\n")
    with pytest.raises(MapkitError, match="no row gives any seconds"):
        fit_cooldowns(roster, seconds="seconds.csv")


def test_the_csv_keeps_names_from_being_formulas_and_reads_back(roster, workspace):
    table = fit_cooldowns(roster, output="table.csv")
    rows = list(csv.DictReader((workspace / "table.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1]["Character"], rows[1]["Ability"]) == ("'=1+1", "'=1+1")
    assert fit_cooldowns(roster, seconds="table.csv") == table
    with pytest.raises(MapkitError, match="would replace the seconds"):
        fit_cooldowns(roster, seconds="table.csv", output="table.csv")


def test_the_table_is_written_over_no_other_kind_of_file(run, roster):
    assert ".xlsx or .csv" in run("cooldowns", roster, "-o", roster, status=2).stderr


def test_the_workbook_has_formulas_and_charts_and_its_names_are_text(roster):
    fit_cooldowns(roster, output="table.xlsx")
    sheet = openpyxl.load_workbook("table.xlsx").active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("B10", "B12")] == [
        ("=1+1", "s"),
        ("007", "s"),
    ]
    assert {sheet[at].data_type for at in ("C4", "G10", "H10", "I10")} == {"f"}
    assert "Slow!A1" not in zipfile.ZipFile("table.xlsx").read("xl/charts/chart1.xml").decode()
    assert "xl/charts/chart2.xml" in zipfile.ZipFile("table.xlsx").namelist()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_works_out_the_same_values_and_follows_an_edit(roster, workspace):
    def values(path):
        book = openpyxl.load_workbook(path, data_only=True)
        return [cell.value or None for sheet in book for row in sheet.rows for cell in row]

    fit_cooldowns(roster, output="table.xlsx")
    # openpyxl saves no results, so every one has to be worked out again.
    book = openpyxl.load_workbook("table.xlsx")
    book.save("same.xlsx")
    book.active["F10"], book.active["F12"], book.active["F13"] = 11, 16.5, None
    book.save("edited.xlsx")
    profile = f"-env:UserInstallation={(workspace / 'profile').as_uri()}"
    words = ["--headless", "--convert-to", "xlsx", "--outdir", "out", "same.xlsx", "edited.xlsx"]
    subprocess.run(["soffice", profile, *words], check=True, capture_output=True)
    assert values("out/same.xlsx") == pytest.approx(values("table.xlsx"))
    sheet = openpyxl.load_workbook("out/edited.xlsx", data_only=True).active
    assert sheet["C4"].value == 5.5
    assert [sheet[f"H{row}"].value for row in (10, 12, 13, 14, 16, 18)] == [2, 3, None, 4, 5, 1]
