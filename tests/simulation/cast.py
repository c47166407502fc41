"""The two studios, their staff and their visitors."""

from dataclasses import dataclass, field

from bot.fake_telegram import User
from core.access import SYSTEM
from core.studio.studio_file import read_document
from storage.actions import setup

DEPOSIT = {"name": "With a deposit", "price": 20, "pay_to": "Account 12345", "reserve": "12h"}
TOKEN = "1:TEST:lotus"
CITIES = {"Tokyo": "Asia/Tokyo", "Mumbai": "Asia/Kolkata", "Нью-Йорк": "America/New_York"}
VISITORS = ("Vera", "Kim", "Лев", "Noor", "Tom <b>", "Ия", "Zoë", "Raj")


def lotus(random, calendar):
    """A salon with little room, so that people compete for it. Some seeds have online services, or a calendar."""
    place = random.choice([{}, {"online": True, "link": "https://meet.example/{code}"}])
    return {
        "name": "Lotus & Co",
        "timezone": "Europe/London",
        "country": "GB",
        "currency": "GBP",
        "hours": {"tue": "10:00-13:00", "thu": "16:00-19:00", "sat": "23:00-02:00"},
        "rules": {
            "approval": random.choice(["manual", "manual", "returning"]),
            "waitlist": random.choice(["auto", "auto", "staff"]),
            "horizon": random.choice(["3d", "5d", "7d"]),
            "cancel_until": random.choice(["1h", "2d"]),
            "offer": "6h",
        },
        "resources": {
            "anna": {"name": "Anna", "share": 40},
            "boris": {"name": "Boris", "calendars": random.choice([[], [calendar]])},
            "hall": {"name": "Hall", "kind": "room"},
        },
        "services": {
            "haircut": {"name": "Haircut", "duration": "45m", "buffer_after": "15m", "price": 35, "recall": "1d"}
            | place,
            "colour": {
                "name": "Colouring",
                "duration": "2h",
                "pause": {"after": "30m", "for": "1h"},
                "price": "from 80",
                "needs": [["anna", "boris"], ["hall"]],
                "programs": ["deposit"],
                "questions": ["Any allergies?"],
            },
            "yoga": {
                "name": "Yoga",
                "duration": "1h",
                "seats": 2,
                "starts": {"thu": "18:00"},
                "needs": [["anna", "boris"], ["hall"]],
                **place,
            },
        },
        "programs": {"deposit": DEPOSIT},
        "payment_token": random.choice([TOKEN, TOKEN, ""]),
        "passes": {
            "three": {
                "name": "Three visits",
                "visits": 3,
                "price": 90,
                "valid": random.choice(["4d", "30d"]),
                "services": random.choice([["haircut", "yoga"], ["haircut", "colour", "yoga"]]),
                "pay_to": "Account 12345",
            }
        },
    }


def sever(random, _calendar):
    """A sales office that shows flats and reserves them."""
    flats = {f"flat-{n}": {"name": f"Квартира {n}", "kind": "unit", "price": 1000 * n} for n in range(11, 16)}
    return {
        "name": "Север",
        "timezone": "Asia/Kolkata",
        "language": "ru",
        "country": "RU",
        "currency": "RUB",
        "hours": {"mon": "10:00-12:00", "fri": "10:00-12:00"},
        "rules": {"approval": random.choice(["manual", "auto"]), "horizon": "7d", "step": "1h", "quiet": "off"},
        "resources": {"anna": {"name": "Анна"}, **flats},
        "services": {
            "viewing": {
                "name": "Просмотр",
                "duration": "1h",
                "lengths": ["30m"],
                "price": 1000,
                "rates": [{"hours": {"daily": "12:00-14:00"}, "price": 1500}],
                "snug": True,
                "needs": [["anna"]],
            },
            "flats": {"name": "Бронь", "needs": [list(flats)], "programs": ["free", "paid"]},
        },
        "programs": {
            "free": {"name": "Бесплатно", "reserve": "1d", "keeps": "3d"},
            "paid": DEPOSIT | {"name": "С договором", "contract": random.random() < 0.5, "keeps": "5d"},
        },
    }


@dataclass(eq=False)
class Place:
    id: str
    name: str
    group: object
    number: int = 0


@dataclass(eq=False)
class Person:
    user: User
    role: str
    place: Place
    secrets: list[str] = field(default_factory=list)
    """What only a visitor and their studio's staff may ever read: a surname, which they also type, and a phone."""

    @property
    def phone(self):
        return f"+442079460{self.user.id % 1000:03}"

    @property
    def landline(self):
        """A number that the desk may have for them, and that they can type but never share."""
        return f"+442079462{self.user.id % 1000:03}"


async def gather(db, telegram, random, now, calendar):
    """Returns the places and the people."""
    places = [
        Place("lotus", "Lotus & Co", telegram.group(-4001)),
        Place("sever", "Север", telegram.group(-(10**12) - 2, forum=True)),
    ]
    people = []
    telegram.providers.add(TOKEN)

    def add(name, role, place, surname=None):
        user = telegram.user(7_000_000_100 + len(people), name, random.choice(["en", "ru", "de"]), surname)
        people.append(person := Person(user, role, place))
        return person

    for place, describe, third in zip(places, (lotus, sever), ("specialist", "agent"), strict=True):
        staff = [add(f"{role.title()} {place.id}", role, place) for role in ("owner", "admin", third)]
        for person in staff:
            person.user.chat.started = True
        members = [
            {"id": each.user.id, "role": each.role} | ({"resource": "anna"} if each.role == "specialist" else {})
            for each in staff
        ]
        document = describe(random, calendar) | {"id": place.id, "staff_chat": place.group.id, "staff": members}
        place.number = (await setup.import_studio(db, SYSTEM, now, read_document(document))).number
        add(f"Newcomer {place.id}", "newcomer", place)
    for number, name in enumerate(VISITORS):
        visitor = add(name, "visitor", places[number % 3 == 2], surname=f"Secret{'ABCDEFGH'[number]}")
        visitor.secrets = [visitor.user.last_name, visitor.phone[-8:]]
        visitor.user.private_links = number % 2 == 0
    return places, people
