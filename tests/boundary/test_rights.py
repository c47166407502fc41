"""Every action and view, against every role."""

import importlib
import inspect
import pkgutil
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any, get_args

import pytest

import storage.actions
import storage.views
from core.schedule.series import SeriesWish
from core.studio.document import Document
from core.studio.invites import Answers
from core.times.spans import Span
from storage.views.viewer import Viewer
from tests.boundary.stage import AT_HOME, BORIS_NOTE, NOTE, context_of
from tests.boundary.table import DESK, PARTS, table


def readers_of(scene):
    """Each name, phone and note in the studio, with the roles that may see it."""
    readers = defaultdict(set, {NOTE: DESK | {"anna"}, BORIS_NOTE: DESK | {"boris"}})
    for booking in scene.bookings:
        theirs = {role for role, actor in scene.actors.items() if getattr(actor, "id", 0) == booking.person}
        working = {"gia"} if booking.is_unit else set(booking.resources)
        for secret in filter(None, (booking.name, booking.phone)):
            readers[secret] |= DESK | theirs | working
    readers["Bianca"] = DESK | {"gia"}  # one of whom has a deal and no booking
    readers["Vera"] |= {"client"}  # which is also her own first name
    return readers


def faults_in(row, role, outcome):
    if outcome.refusal and outcome.wrote:
        yield "was refused, and yet something was written"
    if role == AT_HOME:
        if "db" in context_of(row.function):  # it takes no studio, so this is only the rival again
            return
        if outcome.changed:
            yield "changed our studio"
        if not row.names_our_rows:  # what they do in their own studio is their business
            return
    if role in row.who:
        if outcome.refusal:
            yield f"was refused: {outcome.refusal}"
    elif role in row.idle:
        if outcome.refusal or outcome.result or outcome.changed:
            yield f"was not left with nothing: {outcome}"
    elif not outcome.refusal:
        yield "was not refused"


@pytest.mark.parametrize("part", PARTS)
async def test_everyone_does_what_their_role_allows_and_sees_nothing_else(stage, part):
    readers, faults = readers_of(stage.scene), []
    for row in part(stage.scene):
        had_effect = False
        for role in stage.scene.actors:
            outcome = await stage.attempt(role, row.function, row.args, row.kwargs)
            faults += [f"{row}: {role} {fault}" for fault in faults_in(row, role, outcome)]
            if not (row.hands_over and role in row.who):
                shown, secrets = outcome.shown, (secret for secret, roles in readers.items() if role not in roles)
                faults += [f"{row}: {role} was shown {secret}" for secret in secrets if secret in shown]
            had_effect |= role in row.who and bool(outcome.result or outcome.changed)
        if row.who and not had_effect and not row.inert:
            faults.append(f"{row} gives and changes nothing, so it proves nothing")
    assert not faults, "\n".join(faults)


def absurd(value):
    """Values of the same type that no button or parser would give."""
    first, last = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
    if isinstance(value, datetime):
        return [first, last, value.replace(year=8000), value.replace(tzinfo=None)]
    if isinstance(value, SeriesWish):
        names = ("booking", "start") if value.start else ("booking", "weeks", "count")
        return [replace(value, **{name: other}) for name in names for other in absurd(getattr(value, name))]
    kinds = {int: [2**63, -(2**63) - 1], date: [date.min, date.max], Span: [Span(first, last)]}
    return kinds.get(type(value), [])


async def test_absurd_numbers_and_dates_crash_nothing_and_are_never_stored(stage):
    faults = []
    for row in table(stage.scene):
        for role in sorted(row.who)[:1]:
            for name, value in row.arguments.items():
                for other in absurd(value):
                    try:
                        if (await stage.attempt(role, row.function, (), row.arguments | {name: other})).changed:
                            faults.append(f"{row} took {name}={other}")
                    except Exception as error:
                        faults.append(f"{row} with {name}={other} raised {error!r:.60}")
    assert not faults, "\n".join(faults)


def entry_points():
    found = [getattr(member, "fget", member) for name, member in vars(Viewer).items() if not name.startswith("_")]
    for package in storage.actions, storage.views:
        for listed in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if listed.name != "storage.actions.action":  # which is what actions are made with
                functions = inspect.getmembers(importlib.import_module(listed.name), inspect.isfunction)
                found += [each for name, each in functions if each.__module__ == listed.name and name[0] != "_"]
    return found


def test_every_action_and_view_has_a_row(scene):
    assert {row.function for row in table(scene)} == set(entry_points())


def is_loose(hint):
    """Whether anything would pass for this type. A catalog's document and the wizard's answers are read afterwards."""
    if hint is Document or hint is Answers:
        return False
    return hint in (Any, object, dict, inspect.Parameter.empty) or any(
        map(is_loose, hint if isinstance(hint, list) else get_args(hint))
    )


def test_every_action_and_view_takes_named_and_typed_values():
    for function in entry_points():
        for name, parameter in inspect.signature(function).parameters.items():
            where = f"{function.__module__}.{function.__name__}({name})"
            assert parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL), where
            assert name == "self" or not is_loose(parameter.annotation), where
