"""The buttons that make a typed line the answer to a question, where it may have been meant otherwise."""

from bot.chat import questions
from bot.chat.question import Question
from bot.chat.screen import Screen
from bot.i18n import Html, Words, escape, lines
from core.chat.talk import Remark


def sure_of_reason(words: Words, question: Question, remark: Remark) -> Screen:
    """Asks before a line that nobody has called a reason ends a booking or refuses a receipt."""
    unsent = questions.Stray(studio=question.studio, remarks=(remark,), or_answer=question.stored())
    text = lines(words("is-it-the-reason"), Html(f"<blockquote>{escape(remark.text or '')}</blockquote>"))
    return Screen(text, question=unsent).offering({as_answer(words, question): remark.text or ""})


def as_answer(words: Words, question: Question) -> str:
    """The label that makes a message a question's answer. It names the act, and says if a client will read it."""
    match question:
        case questions.WhyEnd():
            act = "series" if question.following else question.how
            return words.label("end-with-reason", act=act, id=str(question.booking))
        case questions.WhyDoubt():
            return words.label("doubt-with-reason", id=str(question.booking))
        case questions.WhichTime():
            move = question.choice.move
            return words.label("move-to-typed", id=str(move)) if move else words.label("book-typed")
        case questions.ToClass():
            return words.label("send-to-class")
    return words.label("answer-for-client" if question.reaches_client else "it-is-the-answer")
