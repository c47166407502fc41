"""The commands that read and write a studio from a terminal."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support.world import on_both

FILE = """
id = "lotus"
name = "Lotus"
timezone = "Europe/London"
country = "GB"
hours = { daily = "10:00-14:00" }
rules = { step = "1h" }
resources.anna = { name = "Anna" }
services.haircut = { name = "Haircut", duration = "1h", price = 35.5 }
"""


@pytest.fixture
def slotkeeper(database_url, tmp_path, monkeypatch):
    """Runs a command line, with Lotus imported, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(line, code=0):
        result = CliRunner().invoke(app, line, env={"DATABASE_URL": database_url}, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    Path("lotus.toml").write_text(FILE)
    assert "takes no requests" in run("import lotus.toml").stderr
    return run


@on_both
def test_a_staff_entry_is_confirmed_listed_logged_and_no_longer_offered(slotkeeper):
    slotkeeper("book lotus haircut --at 2099-07-01T11:30 --name Тест --phone '020 7946 0123'")
    offered = slotkeeper("slots lotus haircut --date 2099-07-01 --now 2099-06-30T09:00 --json").stdout
    assert json.loads(offered) == ["2099-07-01T10:00:00+01:00", "2099-07-01T13:00:00+01:00"]
    [booking] = json.loads(slotkeeper("bookings lotus --json").stdout)
    expected = {"status": "confirmed", "service": "haircut", "service_name": "Haircut", "price": "35.5", "seats": 1}
    expected |= {"start": "2099-07-01T11:30:00+01:00", "resources": ["anna"], "name": "Тест", "phone": "+442079460123"}
    assert {key: booking[key] for key in expected} == expected
    log = slotkeeper("events lotus --json").stdout
    assert [e["type"] for e in json.loads(log) if e["booking"]][-2:] == ["booking.created", "booking.confirmed"]
    assert "Тест" not in log
    assert "79460123" not in log


@on_both
def test_a_staff_entry_may_ignore_the_hours_and_the_calendar_but_names_a_clash(slotkeeper):
    slotkeeper("book lotus haircut --at 2020-01-01T03:07 --name Vera")
    refusal = slotkeeper("book lotus haircut --at 2020-01-01T03:37 --name Kim", 1).stderr
    assert refusal == "Anna is busy: #1, Haircut for Vera, Wed 1 Jan, 03:07–04:07.\n"
    slotkeeper("book lotus haircut --at 2020-01-01T04:07Z --name Kim")
    assert [b["name"] for b in json.loads(slotkeeper("bookings lotus --json").stdout)] == ["Vera", "Kim"]


def test_slots_takes_a_wish_in_place_of_a_day(slotkeeper):
    offered = slotkeeper("slots lotus haircut --wish 'tomorrow after 12' --now 2099-06-30T09:00").stdout
    assert offered.split() == [f"2099-07-01T{hour}:00:00+01:00" for hour in (12, 13)]


@on_both
def test_a_refusal_is_one_line_that_names_its_cause(slotkeeper):
    book = "book lotus haircut --name Kim --at"
    for line, cause in {
        "export lotos": "Did you mean “lotus”?",
        "slots lotus hair --date 2099-01-01": "Did you mean “haircut”?",
        "slots lotus haircut --wish 'ten minutes late'": "no day or time",
        "slots lotus haircut --wish 'next friday' --now 2099-06-30T09:00": "several things",
        "slots lotus haircut --date 01/02/2099": "isn’t a date",
        f"{book} 2099-01-01": "not a date and time",
        f"{book} 2027-03-28T01:30": "clocks go forward",
        f"{book} 2027-10-31T01:30": "happens twice",
        f"{book} 2099-01-01T10:00 --phone 123": "phone number",
        f"{book} 2099-01-01T10:00 --resource boris": "no resource “boris”",
    }.items():
        [said] = slotkeeper(line, 1).stderr.splitlines()
        assert cause in said
    assert json.loads(slotkeeper("bookings lotus --json").stdout) == []


def test_a_mistake_in_one_file_imports_none(slotkeeper):
    before = slotkeeper("export lotus").stdout
    Path("lotus.toml").write_text(FILE.replace("35.5", "40"))
    Path("birch.toml").write_text(FILE.replace("lotus", "birch").replace("price", "prise"))
    said = slotkeeper("import lotus.toml birch.toml absent.toml", 1).stderr
    assert "birch.toml: services.haircut.prise: There is no key “prise”. Did you mean “price”?" in said
    assert "absent.toml: No such file" in said
    assert slotkeeper("export lotus").stdout == before


def test_import_lists_the_bookings_that_new_hours_leave_stranded(slotkeeper):
    slotkeeper("book lotus haircut --at 2099-07-01T10:00 --name Vera")
    slotkeeper("book lotus haircut --at 2099-07-01T13:00 --name Kim")
    Path("lotus.toml").write_text(FILE.replace("14:00", "12:00"))
    [stranded] = [line for line in slotkeeper("import lotus.toml").stderr.splitlines() if "stranded" in line]
    assert "Kim" in stranded


def test_import_lists_a_new_zones_hours_and_a_dry_run_changes_nothing(slotkeeper):
    slotkeeper("book lotus haircut --at 2099-07-01T10:00 --name Vera")
    Path("lotus.toml").write_text(FILE.replace("London", "Berlin"))
    for command, start in (("import lotus.toml --dry-run", "10:00:00+01:00"), ("import lotus.toml", "11:00:00+02:00")):
        [said] = [line for line in slotkeeper(command).stderr.splitlines() if "Vera" in line]
        assert "11:00–12:00" in said
        assert "10:00–11:00" in said
        assert json.loads(slotkeeper("bookings lotus --json").stdout)[0]["start"].endswith(start)


def test_import_warns_of_a_deposit_with_nowhere_to_pay_and_of_namesakes(slotkeeper):
    Path("lotus.toml").write_text(FILE + 'resources.a2.name = "anna"\nprograms.d = { name = "Deposit", price = 5 }')
    said = slotkeeper("import lotus.toml").stderr
    assert "programs.d.pay_to: “Deposit” would ask for a deposit" in said
    assert "resources.a2.name: Two specialists" in said
