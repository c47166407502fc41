"""What clients and staff write to each other, and the offer to pass a message on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot import facts
from bot.chat import questions
from bot.chat.booking.screens import home
from bot.chat.clients.screens.client_cards import whom
from bot.chat.question import Question
from bot.chat.review.screens.typed import as_answer
from bot.chat.screen import Attachment, Button, Screen, button
from bot.chat.taps.booking import Confirm, Open
from bot.chat.taps.clients import Answer, PassOn, SendTo, WriteBack
from bot.facts import mark
from bot.i18n import Html, Words, bold, dotted, escape, lines
from core.bookings.model import Booking, Client, Origin
from core.chat.talk import MediaKind, Remark, text_of
from core.studio.catalog import Kind
from core.studio.model import Studio


def offer(
    words: Words,
    studios: Sequence[Studio],
    remarks: tuple[Remark, ...],
    overtaken: Question | None,
    answer: Screen | None = None,
) -> Screen:
    """Ask whether to pass messages on and, where there is a choice, to which studio. The bot's `answer` goes first."""
    several = len(studios) > 1

    def pass_on(studio: Studio) -> Button:
        tap = PassOn(studio=studio.number, message=remarks[0].message)
        if several or answer:
            return button(words.label("pass-on-to", studio=studio.name), tap, None if answer else "primary")
        return button(words.label("pass-on"), tap, "primary")

    rows = [[pass_on(studio)] for studio in studios]
    draft = (answer and answer.question) or questions.Unsent(studio=studios[0].number, remarks=remarks)
    draft = draft.model_copy(update={"remarks": remarks, "or_answer": overtaken.stored() if overtaken else None})
    if answer:
        screen = answer.under(bold(studios[0].name) if several else None).above(words("not-passed-on"))
        screen = replace(screen, rows=[*screen.rows, *rows], question=draft)
    else:
        text = words("pass-on-which" if several else "pass-on-offer", studio=studios[0].name, count=len(remarks))
        screen = Screen(text, [*rows, *home.way_out(words, studios[0], text).rows], question=draft)
    return screen.offering({words.label("my-answer"): remarks[-1].text or ""}) if overtaken else screen


def still_open(words: Words, held: Booking, screen: Screen, *, is_answered: bool) -> Screen:
    """A screen under the reminder of an offer or a hold, with the button that takes it."""
    words, tap = words.about(held), Confirm(studio=held.studio, booking=held.id)
    what, see = facts.brief_for_client(words, held), None
    if held.origin is Origin.CLIENT:
        is_ready = (held.phone or held.replaces) and not is_answered  # an answer shows other times instead
        text = words("not-sent-yet", what=what, unit=int(held.is_unit))
        take = button(words.label("confirm"), tap, "success") if is_ready else None
    else:
        text = words("not-accepted-yet", what=what, deadline=held.deadline)
        take = button(f"{words.label('accept')}: {what.plain()}", tap, "success")
        see = button(words.label("see-offer"), Open(studio=held.studio, booking=held.id))
    is_there = any(see in row for row in screen.rows)
    return replace(screen.under(text), rows=[[take], [None if is_there else see], *screen.rows])


def stray(
    words: Words, unsent: questions.Stray, quoted: int | None, clients: Sequence[Client], studios: Sequence[Studio]
) -> Screen:
    """Ask one of the staff whom their messages are for. `quoted` is the prompt that they may have been answering."""
    first = unsent.remarks[0].message
    rows = [
        *(
            [button(words.label("send-to", name=each.name), SendTo(studio=each.studio, client=each.id))]
            for each in clients
        ),
        *(
            [button(words.label("pass-on-to", studio=each.name), PassOn(studio=each.number, message=first))]
            for each in studios
        ),
        [button(words.label("send-nowhere"), SendTo(studio=unsent.studio or 0, client=0))],
    ]
    together = Html(f"<blockquote>{escape(text_of(unsent.remarks))}</blockquote>")
    several = len(unsent.remarks) > 1 and any(remark.text for remark in unsent.remarks)
    text = lines(words("stray-for-what", count=len(unsent.remarks)), together if several else None)
    screen = Screen(text, rows, quotes=quoted, question=unsent)
    if not quoted:
        return screen
    question = unsent.picked()
    if question.reaches_client:
        return screen.offering({as_answer(words, question): text_of(unsent.remarks)})
    is_plain = several and not isinstance(question, questions.WhichTime)
    label = words.label("last-is-the-answer") if is_plain else as_answer(words, question)
    return screen.offering({label: unsent.remarks[-1].text or ""})


def from_client(
    words: Words, studio: Studio, client: Client, text: str, visit: Booking | None, offer: Booking | None, card: Button
) -> Screen:
    heading = lines(
        words("question", whom=whom(words, client)),
        words("question-visit", mark=mark(words, studio, visit), visit=_visit(words, studio, visit)) if visit else None,
        facts.clients_time(words, visit) if visit else None,
        words("question-offer", offer=facts.in_brief(words, offer), deadline=offer.deadline) if offer else None,
    )
    answer = button(words.label("answer-client"), Answer(studio=client.studio, client=client.id))
    body = lines(heading, Html(f"<blockquote>{escape(text)}</blockquote>") if text else None, words("question-hint"))
    return Screen(body, [[answer, card]], question=questions.ForClient(studio=client.studio, client=client.id))


def from_studio(words: Words, studio: Studio, text: str) -> Screen:
    rows = [[button(words.label("write-back"), WriteBack(studio=studio.number))]]
    question = questions.ForStudio(studio=studio.number)
    return Screen(lines(words("studio-writes", studio=studio.name), text), rows, question=question)


def files(sent: Iterable[tuple[str, str]], question: Question) -> Screen:
    """The files that follow a message. A reply to any of them goes back the same way."""
    return Screen(Html(""), files=[Attachment(MediaKind(kind), file_id) for kind, file_id in sent], question=question)


def _visit(words: Words, studio: Studio, booking: Booking) -> Html:
    return dotted(facts.in_brief(words, booking), facts.names(studio, booking, Kind.SPECIALIST), f"#{booking.id}")
