### Answers to what people write in their own words.

## What was understood

wish-understood = 🔎 { $wish }
wish-or = or
wish-from = from { $time }
wish-before = before { $time }
wish-from-day = from { $day } on
wish-which-reading = Which do you mean?
wish-which-service = Which service?
wish-one-at-a-time = These can’t be joined into one visit. Which shall we start with?
wish-not-with = { $name } can’t be booked for this. Here is who can.
wish-no-last-time = I have no earlier visit of yours here.
not-passed-on = <i>I’m a bot. If that was meant for a person, tap ✉️.</i>
wish-as-client = A client who writes that gets this:
wish-not-read = I found no service, day or time in that. Try: /new friday 18:30, with a service and a specialist if you like.

## When nothing suits

wish-taken = Nothing is free then.
wish-not-offered = That time can’t be booked.
wish-too-far = Booking is only open until { $day }.
wish-nearest = The nearest free times ({ $zone }):
wish-wait = 🔔 Tell me if it comes free
wish-anyway = Book { $when } anyway
wish-all-times = 📅 All times
wish-other-service = Another service
wish-move-instead = 🔄 Move my { $when } instead

## Their bookings

wish-nothing-booked = You have no booking here to cancel.
wish-nothing-to-move = You have no booking here to move, but you can make one.
wish-no-such-booking = I can’t find that among your bookings.
wish-which-to-cancel = Which one do you want to cancel?
wish-which-to-move = Which one do you want to move?

## Prices, the address and the hours

wish-to-book = To see free times, pick one.
wish-no-price = No price is listed for this.
wish-address = 📍 { $address }
wish-no-address = I haven’t been given the address.
wish-hours = <b>Opening hours</b> ({ $zone })
