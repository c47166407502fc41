"""The questions that stand in each chat, by message, so that several can be open at once."""

from sqlalchemy import Executable, bindparam, delete, insert, select, update

from core.chat.prompts import Asked, Prompt, PromptState
from storage.db.database import Source
from storage.db.tables import prompts

_IN_CHAT = select(prompts).where(prompts.c.chat == bindparam("in_chat")).order_by(prompts.c.id.desc())
_NOT_LEFT = prompts.c.person == bindparam("whose"), prompts.c.state != PromptState.LEFT
_ON = _IN_CHAT.where(prompts.c.message == bindparam("message")).limit(1)
_CURRENT = _IN_CHAT.where(*_NOT_LEFT).limit(1)
_ASKING = _IN_CHAT.where(prompts.c.asked == bindparam("asked")).limit(1)
_ADD = insert(prompts).returning(prompts.c.id)
_BIND = update(prompts).where(prompts.c.id == bindparam("prompt"))
_LEAVE = update(prompts).where(prompts.c.chat == bindparam("in_chat"), *_NOT_LEFT).values(state=PromptState.LEFT)


async def on(db: Source, chat: int, message: int) -> Prompt | None:
    return await _newest(db, _ON, in_chat=chat, message=message)


async def current(db: Source, chat: int, person: int) -> Prompt | None:
    """The prompt that a person has not moved on from."""
    return await _newest(db, _CURRENT, in_chat=chat, whose=person)


async def asking(db: Source, chat: int, asked: Asked) -> Prompt | None:
    return await _newest(db, _ASKING, in_chat=chat, asked=asked)


async def in_chat(db: Source, chat: int) -> list[Prompt]:
    """Every prompt of a chat, newest first."""
    return [Prompt(**row._asdict()) for row in await db.execute(_IN_CHAT, {"in_chat": chat})]


async def add(tx: Source, prompt: Prompt) -> int:
    row = {name: value for name, value in vars(prompt).items() if name != "id"}
    added: int = (await tx.execute(_ADD, row)).scalar_one()
    return added


async def bind(tx: Source, prompt: int, message: int) -> None:
    await tx.execute(_BIND, {"prompt": prompt, "message": message})


async def leave(tx: Source, chat: int, person: int) -> None:
    await tx.execute(_LEAVE, {"in_chat": chat, "whose": person})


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


async def _newest(db: Source, query: Executable, **values: object) -> Prompt | None:
    row = (await db.execute(query, values)).first()
    return Prompt(**row._asdict()) if row else None
