"""The ways in which Slotkeeper says no. Codes are stable, and each has its words in `locales/`."""

from enum import StrEnum, auto


class RefusalCode(StrEnum):
    NOT_ALLOWED = auto()
    NOT_FOUND = auto()
    KEY_REUSED = auto()
    NO_STAFF = auto()
    SERVICE_GONE = auto()
    WRONG_RESOURCE = auto()
    TAKEN = auto()
    NOT_OFFERED = auto()
    CLASH = auto()
    TOO_MANY = auto()
    WRONG_STATUS = auto()
    EXPIRED = auto()
    BEGUN = auto()
    NEEDS_REASON = auto()
    NEEDS_PHONE = auto()
    FULL = auto()
    HAVE_SEAT = auto()
    CANNOT_MOVE = auto()
    NO_WAITLIST = auto()
    NOT_WAITING = auto()
    TOO_MANY_WAITS = auto()
    NOTHING_FITS = auto()
    CLASS_CLASH = auto()
    TIME_OFF = auto()
    NOT_BEGUN = auto()
    BANNED = auto()
    UNIT_TAKEN = auto()
    NO_TIME = auto()
    DEAL_BUSY = auto()
    DEAL_EXISTS = auto()
    WRONG_STAGE = auto()
    UNPAID = auto()
    NO_RECEIPT = auto()
    NO_CONTRACT = auto()
    NO_FILE_NEEDED = auto()
    TOO_MANY_FILES = auto()
    TOO_OFTEN = auto()
    LAST_OWNER = auto()
    LAST_ONE = auto()
    IN_USE = auto()
    CHAT_TAKEN = auto()
    CHANGED_MEANWHILE = auto()
    # What was typed cannot be read, and can be typed again
    EMPTY = auto()
    TOO_LONG = auto()
    BAD_PHONE = auto()
    BAD_LOCAL_PHONE = auto()
    BAD_DURATION = auto()
    BAD_PRICE = auto()
    AMBIGUOUS_PRICE = auto()
    BAD_HOURS = auto()
    AMBIGUOUS_HOURS = auto()
    OVERLAPPING_HOURS = auto()
    BAD_DAYS = auto()
    REPEATED_DAY = auto()
    BAD_DATE = auto()
    WRONG_FILE = auto()
    BAD_TIME = auto()
    BAD_ROTA = auto()
    BAD_LINK = auto()
    ONE_STRETCH = auto()
    IN_THE_PAST = auto()
    BAD_ID = auto()
    BAD_ZONE = auto()
    BAD_COUNTRY = auto()
    BAD_CURRENCY = auto()
    OUT_OF_RANGE = auto()
    SKIPPED_TIME = auto()
    REPEATED_TIME = auto()
    DOES_NOT_FIT = auto()
    FILE_TOO_BIG = auto()
    FILE_UNAVAILABLE = auto()

    @property
    def is_about_typing(self) -> bool:
        return list(RefusalCode).index(self) >= list(RefusalCode).index(RefusalCode.EMPTY)


class Refusal(ValueError):
    """An expected no. `details` fill in its message. A `ValueError`, so that pydantic collects it with its key."""

    def __init__(self, code: RefusalCode, **details: object) -> None:
        super().__init__(code.value)
        self.code = code
        self.details = details
