"""Finds the services and resources that a sheet names, by id or by name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.problems import Problem
from core.parsing.folding import fold
from core.studio.catalog import Resource, Service, Team
from core.studio.combos import JOIN
from core.studio.model import Studio


class Names:
    """Remembers its answers and its refusals, as a sheet says the same few things thousands of times."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._known: dict[tuple[str, tuple[str, ...]], tuple[Service, list[Team]] | Problem | Refusal] = {}

    def look_up(self, service: str, resources: tuple[str, ...]) -> tuple[Service, list[Team]]:
        """The service, and those of its teams that include everyone named."""
        if (service, resources) not in self._known:
            try:
                self._known[service, resources] = self._look_up(service, resources)
            except (Problem, Refusal) as error:
                self._known[service, resources] = error
        answer = self._known[service, resources]
        if isinstance(answer, Exception):
            raise answer.with_traceback(None)
        return answer

    def _look_up(self, text: str, resources: tuple[str, ...]) -> tuple[Service, list[Team]]:
        studio = self._studio
        if not text:
            raise Problem("import-no-service", text=text)
        service = studio.find_service(JOIN.join(_find("service", text, JOIN, studio.services)))
        if service is None:
            raise Problem("import-not-combined", text=text)
        if service.is_unit:
            raise Problem("import-unit-service", service=service.name)
        named = {key for cell in resources for key in _find("resource", cell, ",", studio.resources)}
        teams = [team for team in studio.teams_of(service) if named <= set(team)]
        if not teams:
            raise Refusal(RefusalCode.WRONG_RESOURCE, service=service.name, resource=", ".join(resources))
        return service, teams


def _find(kind: str, text: str, joint: str, among: Mapping[str, Service | Resource]) -> list[str]:
    """The ids that a cell names: one, or several with `joint` between them."""
    found = [key for key, each in among.items() if text == each.name] or [key for key in among if key == text]
    found = found or [key for key, each in among.items() if fold(text) in (fold(key), fold(each.name))]
    if len(found) > 1:
        raise Problem(f"import-{kind}-namesakes", text=text, ids=", ".join(found))
    if found:
        return found
    if joint in text:
        return [key for part in text.split(joint) for key in _find(kind, part.strip(), joint, among)]
    if len(listed := re.split(r"[,;\n]", text)) > 1:  # as other programs list them, if all of it is known
        with suppress(Problem):
            return [key for part in listed for key in _find(kind, part.strip(), joint, among)]
    names = [each.name for each in among.values()]
    raise Problem(f"import-unknown-{kind}", text=text, known=", ".join(get_close_matches(text, names) or names[:10]))
