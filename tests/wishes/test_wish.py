"""A wish says which starts suit it, and how far the others are."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from core.studio.catalog import Catalog
from core.wishes.context import Context
from core.wishes.reader import read_message
from core.wishes.wish import NO_LAST_DAY, Wish
from tests.wishes.notation import NOW, ZONE, salon, understood


def wish(text):
    (reading,) = read_message(text, salon())
    return reading.wish


def at(day, hour, minute=0):
    return NOW.replace(day=day, hour=hour, minute=minute)


def test_each_day_keeps_its_own_times():
    either = wish("friday after 6 or saturday before noon")
    starts = [at(12, 11), at(12, 17, 59), at(12, 18), at(13, 11, 59), at(13, 12), at(13, 18), at(19, 18)]
    assert [start for start in starts if either.suits(start, ZONE)] == [at(12, 18), at(13, 11, 59)]
    assert either.last_day == date(2027, 3, 13)


def test_a_start_is_judged_on_the_studios_clock():
    start = datetime(2027, 3, 11, 23, tzinfo=UTC)
    assert wish("friday morning").suits(start, ZoneInfo("Asia/Tokyo"))
    assert not wish("friday morning").suits(start, ZONE)


def test_the_nearest_are_on_the_same_day_and_then_at_the_same_time():
    starts = [at(13, 9), at(14, 18), at(13, 18), at(12, 10), at(12, 18, 30), at(12, 18)]
    nearest = sorted(starts, key=lambda start: wish("friday at 6").distance(start, ZONE))
    assert nearest == [at(12, 18), at(12, 18, 30), at(12, 10), at(13, 18), at(13, 9), at(14, 18)]


def test_a_wish_without_an_end_goes_on():
    saturdays = wish("saturdays")
    assert saturdays.last_day == NO_LAST_DAY
    assert saturdays.distance(at(29, 10), ZONE) == timedelta(days=2)
    assert Wish().suits(NOW, ZONE)


def test_a_stored_wish_is_read_back():
    stored = '{"times":[{"days":[["2027-03-12","2027-03-12"]],"windows":[[1080,1440]]}],"specialist":"anna"}'
    assert Wish.model_validate_json(stored) == wish("Anna, friday after 6")


def test_a_catalog_gives_the_names_the_hours_and_the_day():
    studio = Catalog.model_validate(
        {
            "id": "salon",
            "name": "Salon",
            "timezone": "Asia/Tokyo",
            "resources": {"anna": {"name": "Anna", "hours": {"mon-sun": "06:00-12:00"}}},
            "services": {"cut": {"name": "Haircut", "duration": "1h"}},
        }
    )
    context = Context.of(studio, datetime(2027, 3, 9, 23, tzinfo=UTC))
    assert understood("haircut with anna tomorrow at 6", context) == "11 @6 +cut =anna"
