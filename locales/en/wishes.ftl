### Answers to what people write in their own words.

## What was understood

wish-understood = 🔎 { $wish }
wish-or = or
wish-weekdays = on weekdays
wish-from = from { $time }
wish-before = before { $time }
wish-from-day = from { $day } on
wish-far-year = I took that as { $day } { $year }.
wish-which-reading = Which do you mean?
wish-cancel-that = Cancel: { $what }
wish-move-there = Move it to: { $what }
wish-which-service = Which service?
wish-one-at-a-time = These can’t be joined into one visit. Which shall we start with?
wish-not-with = { $name } can’t be booked for this. These times are with whoever can.
wish-no-last-time = I have no earlier visit of yours here.
not-passed-on = <i>I’m a bot. If that was meant for a person, tap ✉️.</i>
wish-you-wrote = You wrote: <i>{ $text }</i>
wish-as-client = A client who writes that gets this:
wish-not-read = I couldn’t read that as a visit to come, like /new friday 18:30. For one that is now or past, pick the service first.
wish-only-own = You can enter only your own visits.
wish-client-later = The client’s name and phone come next, once you have tapped the time.

## When nothing suits

wish-taken = Nothing is free then.
wish-not-offered = No visit can start at that time.
wish-too-far = Booking is only open until { $day }.
wish-day-off = { $name } isn’t working on that day.
wish-closed = This isn’t offered on that day.
wish-too-soon = That is too soon to book, or already past.
wish-nearest = The nearest free times ({ $zone }):
wish-wait = 🔔 Tell me if it comes free
wish-anyway = Book { $when } anyway
wish-all-times = 📅 All times
wish-other-service = Another service
wish-move-instead = 🔄 Move my visit of { $when } instead
wish-offer-open = To take this time, tap the button below.
wish-book-instead = + Keep it, and book another visit

## Their bookings

wish-nothing-booked = You have no booking at { $studio } to cancel. Any others, and your places on waitlists, are under My bookings.
wish-nothing-to-move = You have no booking at { $studio } to move, but you can make one.
wish-no-such-booking = I can’t find that among your bookings.
wish-which-to-cancel = Which one do you want to cancel?
wish-or-cancel = Or pick a booking to cancel.
wish-let-go = Let this time go
wish-which-to-move = Which one do you want to move?
wish-keeps-length = A visit keeps its length when it is moved. For another length, cancel it and book again.
wish-cannot-move = { $status ->
        [confirmed] This booking can’t be moved from here.
       *[other] This can be moved only once it is confirmed. Until then, you can cancel it and pick another time.
    }

## Prices, the address and the hours

wish-to-book = To see free times, pick one.
wish-no-price = No price is listed for this.
wish-add-on = This goes with another service. Pick that one, and then tap Add a service.
wish-address = 📍 { $address }
wish-no-address = I haven’t been given the address.
wish-online = We meet online. If your booking has a link, you’ll find it in /my once it is confirmed.
wish-hours = <b>Opening hours</b> ({ $zone })
