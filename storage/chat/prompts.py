"""The questions that stand in each chat, by message, so that several can be open at once."""

from sqlalchemy import ColumnElement, delete, insert, select, update

from core.chat.prompts import Asked, Prompt, PromptState
from storage.db.database import Source
from storage.db.tables import prompts


async def on(db: Source, chat: int, message: int) -> Prompt | None:
    return await _newest(db, prompts.c.chat == chat, prompts.c.message == message)


async def current(db: Source, chat: int, person: int) -> Prompt | None:
    """The prompt that a person has not moved on from."""
    return await _newest(db, *_not_left(chat, person))


async def asking(db: Source, chat: int, asked: Asked) -> Prompt | None:
    return await _newest(db, prompts.c.chat == chat, prompts.c.asked == asked)


async def in_chat(db: Source, chat: int) -> list[Prompt]:
    """Every prompt of a chat, newest first."""
    rows = await db.execute(select(prompts).where(prompts.c.chat == chat).order_by(prompts.c.id.desc()))
    return [Prompt(**row._asdict()) for row in rows]


async def add(tx: Source, prompt: Prompt) -> int:
    row = {name: value for name, value in vars(prompt).items() if name != "id"}
    added: int = (await tx.execute(insert(prompts).returning(prompts.c.id), row)).scalar_one()
    return added


async def bind(tx: Source, prompt: int, message: int) -> None:
    await tx.execute(update(prompts).where(prompts.c.id == prompt).values(message=message))


async def leave(tx: Source, chat: int, person: int) -> None:
    await tx.execute(update(prompts).where(*_not_left(chat, person)).values(state=PromptState.LEFT))


async def overtake(tx: Source, chat: int) -> None:
    """A notice has been posted. A prompt that has no message yet will come after it."""
    last_said = prompts.c.state.in_([PromptState.LATEST, PromptState.NOTICE])
    latest = update(prompts).where(prompts.c.chat == chat, last_said)
    await tx.execute(latest.where(prompts.c.message.is_not(None)).values(state=PromptState.OVERTAKEN))


async def close(tx: Source, chat: int, asked: Asked) -> None:
    """Forget a question, on however many messages it was put."""
    await tx.execute(delete(prompts).where(prompts.c.chat == chat, prompts.c.asked == asked))


async def drop(tx: Source, prompt: int) -> None:
    await tx.execute(delete(prompts).where(prompts.c.id == prompt))


def _not_left(chat: int, person: int) -> tuple[ColumnElement[bool], ...]:
    return prompts.c.chat == chat, prompts.c.person == person, prompts.c.state != PromptState.LEFT


async def _newest(db: Source, *conditions: ColumnElement[bool]) -> Prompt | None:
    row = (await db.execute(select(prompts).where(*conditions).order_by(prompts.c.id.desc()).limit(1))).first()
    return Prompt(**row._asdict()) if row else None
