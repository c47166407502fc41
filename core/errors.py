"""The ways in which Slotkeeper says no. Codes are stable, and each has its words in `locales/`."""

from enum import StrEnum
from typing import Self

_TYPING = True


class RefusalCode(StrEnum):
    is_about_typing: bool
    """What was typed or sent cannot be read, and the question stays open for another try."""

    def __new__(cls, code: str, is_about_typing: bool = False) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.is_about_typing = code, is_about_typing
        return member

    NOT_ALLOWED = "not_allowed"
    NOT_FOUND = "not_found"
    KEY_REUSED = "key_reused"
    NO_STAFF = "no_staff"
    SERVICE_GONE = "service_gone"
    WRONG_RESOURCE = "wrong_resource"
    TAKEN = "taken"
    NOT_OFFERED = "not_offered"
    CLASH = "clash"
    TOO_MANY = "too_many"
    TOO_MUCH_WAITING = "too_much_waiting"
    TOO_MANY_REQUESTS = "too_many_requests"
    WRONG_STATUS = "wrong_status"
    EXPIRED = "expired"
    BEGUN = "begun"
    NEEDS_REASON = "needs_reason"
    NEEDS_PHONE = "needs_phone"
    FULL = "full"
    HAVE_SEAT = "have_seat"
    NO_SUCH_LENGTH = "no_such_length"
    HAS_SEAT = "has_seat"
    THEIR_OWN = "their_own"
    CANNOT_MOVE = "cannot_move"
    NO_WAITLIST = "no_waitlist"
    NOT_WAITING = "not_waiting"
    TOO_MANY_WAITS = "too_many_waits"
    NOTHING_FITS = "nothing_fits"
    CLASS_CLASH = "class_clash"
    CLASS_OVER = "class_over"
    CLASS_OFF = "class_off"
    TIME_OFF = "time_off"
    OUTSIDE_BUSY = "outside_busy"
    CLOSED_THEN = "closed_then"
    TOLD_NOT_TO_COME = "told_not_to_come"
    NOT_YOUR_CLASS = "not_your_class"
    TEACHER_BUSY = "teacher_busy"
    STILL_SENDING = "still_sending"
    NOTE_FULL = "note_full"
    NOT_BEGUN = "not_begun"
    BANNED = "banned"
    ERASED = "erased"
    PART_OF_REQUEST = "part_of_request"
    NO_REPEAT = "no_repeat"
    ONE_SERIES = "one_series"
    DATES_TAKEN = "dates_taken"
    TWO_ACCOUNTS = "two_accounts"
    TWO_DEALS = "two_deals"
    UNIT_TAKEN = "unit_taken"
    NO_TIME = "no_time"
    DEAL_BUSY = "deal_busy"
    DEAL_EXISTS = "deal_exists"
    WRONG_STAGE = "wrong_stage"
    UNPAID = "unpaid"
    NO_RECEIPT = "no_receipt"
    NO_CONTRACT = "no_contract"
    NO_FILE_NEEDED = "no_file_needed"
    TOO_MANY_FILES = "too_many_files"
    TOO_OFTEN = "too_often"
    NO_CREDIT = "no_credit"
    NO_CURRENCY = "no_currency"
    NO_PASS = "no_pass"
    PASS_CHANGED = "pass_changed"
    TOO_MANY_EXTRAS = "too_many_extras"
    VISIT_OVER = "visit_over"
    DISPLACED = "displaced"
    HIDDEN = "hidden"
    ON_PASS = "on_pass"
    NOT_ON_PASS = "not_on_pass"
    NOT_AS_BOOKED = "not_as_booked"
    NO_REFUND_DUE = "no_refund_due"
    CANNOT_RESIZE = "cannot_resize"
    INVOICE_OVER = "invoice_over"
    INVOICE_PAID = "invoice_paid"
    INVOICE_CHANGED = "invoice_changed"
    RECEIPT_SENT = "receipt_sent"
    LAST_OWNER = "last_owner"
    LAST_ONE = "last_one"
    IN_USE = "in_use"
    UNIT_IN_USE = "unit_in_use"
    UNIT_NAMESAKE = "unit_namesake"
    KIND_IN_USE = "kind_in_use"
    CHAT_TAKEN = "chat_taken"
    CHANGED_MEANWHILE = "changed_meanwhile"
    ASK_AGAIN = "ask_again"
    EXPORT_TOO_BIG = "export_too_big"
    UNCLEAR = "unclear", _TYPING
    CANNOT_PASS_ON = "cannot_pass_on", _TYPING
    NEEDS_BOTH = "needs_both", _TYPING
    EMPTY = "empty", _TYPING
    TOO_LONG = "too_long", _TYPING
    BAD_PHONE = "bad_phone", _TYPING
    BAD_LOCAL_PHONE = "bad_local_phone", _TYPING
    BAD_DURATION = "bad_duration", _TYPING
    BAD_PRICE = "bad_price", _TYPING
    AMBIGUOUS_PRICE = "ambiguous_price", _TYPING
    BAD_HOURS = "bad_hours", _TYPING
    AMBIGUOUS_HOURS = "ambiguous_hours", _TYPING
    OVERLAPPING_HOURS = "overlapping_hours", _TYPING
    BAD_DAYS = "bad_days", _TYPING
    REPEATED_DAY = "repeated_day", _TYPING
    BAD_WEEK = "bad_week", _TYPING
    BAD_WEEKLY_OFF = "bad_weekly_off", _TYPING
    BAD_STAGES = "bad_stages", _TYPING
    BAD_RATE = "bad_rate", _TYPING
    BAD_TIMETABLE = "bad_timetable", _TYPING
    BAD_QUIET = "bad_quiet", _TYPING
    BAD_CLOCK = "bad_clock", _TYPING
    BAD_DATE = "bad_date", _TYPING
    BAD_DAY = "bad_day", _TYPING
    BAD_DAYS_OFF = "bad_days_off", _TYPING
    BAD_COUNT = "bad_count", _TYPING
    BAD_STRETCH = "bad_stretch", _TYPING
    BAD_STRETCH_WORD = "bad_stretch_word", _TYPING
    TOO_VAGUE = "too_vague", _TYPING
    WRONG_FILE = "wrong_file", _TYPING
    BAD_TIME = "bad_time", _TYPING
    BAD_ROTA = "bad_rota", _TYPING
    BAD_LINK = "bad_link", _TYPING
    BAD_LINK_CODE = "bad_link_code", _TYPING
    ONE_STRETCH = "one_stretch", _TYPING
    IN_THE_PAST = "in_the_past", _TYPING
    BAD_TOKEN = "bad_token", _TYPING
    BAD_CALENDAR = "bad_calendar", _TYPING
    CALENDAR_NOT_HTTPS = "calendar_not_https", _TYPING
    CALENDAR_NOT_PUBLIC = "calendar_not_public", _TYPING
    TOO_MANY_CALENDARS = "too_many_calendars"
    BAD_JSON = "bad_json", _TYPING
    BAD_ID = "bad_id", _TYPING
    BAD_ZONE = "bad_zone", _TYPING
    BAD_COUNTRY = "bad_country", _TYPING
    BAD_CURRENCY = "bad_currency", _TYPING
    OUT_OF_RANGE = "out_of_range", _TYPING
    SKIPPED_TIME = "skipped_time", _TYPING
    REPEATED_TIME = "repeated_time", _TYPING
    DOES_NOT_FIT = "does_not_fit", _TYPING
    FILE_TOO_BIG = "file_too_big", _TYPING
    FILE_UNAVAILABLE = "file_unavailable", _TYPING
    FILE_OUT_OF_REACH = "file_out_of_reach", _TYPING
    TOO_HEAVY = "too_heavy", _TYPING


class Refusal(ValueError):
    """An expected no. `details` fill in its message. A `ValueError`, so that pydantic collects it with its key."""

    def __init__(self, code: RefusalCode, **details: object) -> None:
        super().__init__(code)  # with which a pickled one is made again
        self.code = code
        self.details = details
