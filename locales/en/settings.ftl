### The owner's settings. Each row of bot/chat/settings/screens/sections.py has its words here.

## Pages and their buttons

settings = ⚙️ Settings
settings-of = ⚙️ <b>{ $studio }</b>. Changes take effect at once.
settings-links = Links and QR codes
settings-link = Link and QR code
settings-group = Staff group
settings-staff = Staff
settings-file = Studio file
settings-switch = Another studio
settings-which = Which studio?
settings-in-private = Settings are changed in private: send /settings to @{ $bot }.
settings-saved = ✅ Saved.
settings-added = ✅ Added.
settings-remove = Remove
settings-remove-sure = Remove <b>{ $name }</b>? Bookings that are already made will stay.
settings-remove-yes = Yes, remove
settings-removed = ✅ Removed: { $name }.
setting-now = Now: { $value }
resource-services = Services: { $services }
resource-idle = No service uses this yet. Open one under Services, and tick it there.
unit-idle = Clients can’t see it yet. Under Services, add a service that reserves a unit.
type-to-find = To find one, type its name or a word from it.

## Editing a value

no-such-name = No unit has “{ $text }” in its name.
needs-someone = The last one can’t be unticked, or nobody could book this service. Tick another first.
only-a-room = ⚠️ No specialist is ticked, so a booking takes only the room.
needs-hours = A service by appointment needs someone to do it, and opening hours. In /settings, add a specialist and set the hours first.
several-zones = That country has several time zones. Type the city that keeps your time: { $cities }.
not-a-duration = “{ $text }” isn’t a length of time. Write it like { $example }.
tap-a-button = Please pick one of the buttons above.
unknown-location = I don’t know “{ $text }”. Send just the city’s name, as on a map. Or type your country, and I’ll show its time zones.
not-a-count = “{ $text }” isn’t a whole number in figures, like { $example }.

## Sections

section-service = Services
section-service-hint = Tap one to change it.
section-service-add = + Add a service
section-service-new = New service
section-extras = More options
section-own = Own rules
section-by = Specialist prices
section-by-hint = Pick someone whose price or duration differs.
section-by-places = Prices by room or court
section-by-hint-places = Pick one whose price differs.
section-person = Specialists
section-person-hint = Each sees one client at a time, and can have their own hours and days off.
section-person-add = + Add a specialist
section-person-new = New specialist
section-room = Rooms
section-room-hint = Add a room, a chair or a machine if services have to share it. It’s never booked twice at once.
section-room-add = + Add a room
section-room-new = New room
section-unit = Units
section-unit-hint = Flats, plots or anything else that is reserved as a whole, with no time to pick. To add many at once, use the studio file.
section-unit-add = + Add a unit
section-unit-new = New unit
section-program = Programs
section-program-hint = A program is the terms of booking: a deposit, a contract, the refund policy. Add one here, then tick it in a service.
section-program-add = + Add a program
section-program-new = New program
section-rules = Booking rules
section-studio = About the studio
section-more = More
section-program-plain = Deposits
section-program-hint-plain = A deposit, with where to pay it and the refund policy. Add one here, then tick it in a service.
section-program-add-plain = + Add a deposit
section-program-new-plain = New deposit

## Values

unset-none = none
unset-recall = never
unset-price = no price shown
unset-studio = same as the studio
unset-service = same as the service
unset-starts = any free time
unset-duration = none: it reserves a unit
unset-units = all of them, also new ones
unset-reserve = 12 h for a visit, 1 h for a unit
unset-deposit = nothing to pay
contract-needed = staff send one before payment
value-off = off
approval-manual = staff approve each request
approval-auto = automatic
approval-returning = automatic for returning clients
waitlist-mode-auto = offer freed times automatically
waitlist-mode-staff = staff choose who gets the offer
waitlist-mode-off = off
hours-closed = closed
rota = { $turns } from { $start }

## The studio

field-name = Name
field-name-hint = Type the name as clients should see it.
field-person = Name
field-person-hint = Type their name as clients should see it.
field-address = Address
field-address-hint = Type it as it should appear in confirmations and reminders.
field-greeting = Greeting
field-greeting-hint = Type a few words for clients who open your link.
field-timezone = Time zone
field-timezone-hint = Type your city. If there are bookings, I’ll ask whether they keep their hour.
field-country = Country
field-country-hint = Type it, or its code, like GB. It decides how phones are read, and how dates and prices look.
field-currency = Currency
field-currency-hint = Type its code, like GBP or EUR. Prices keep their numbers.
field-language = Language
field-language-hint = For the staff group, and for clients whose own language I don’t speak.
field-hours = Hours
field-hours-hint =
    Pick one, or type the whole week. Days that you leave out are closed.

    <code>mon-fri 9-13, 14-18; sat 10-14</code>
field-dates = Days off
field-dates-hint =
    Type a day or a run of days. Add hours to make it a short or an extra working day. Tap ✕ to bring the usual hours back.

    <code>25 dec</code>
    <code>1-14 aug</code>
    <code>31 dec 10-15</code>

## A service

field-duration = Duration
field-duration-hint = Pick one, or type it, like 90 min or 1.5 h. With processing time: 45 + 40 free + 45.
field-price = Price
field-price-hint = Type a price, like 35, from 35 or 35-50. For prices by time: 20; mon-fri 18-23 30. Bookings already made keep their price.
field-price-hint-own = Type a price, like 35, from 35 or 35-50. Bookings already made keep their price.
field-duration-hint-own = Pick one, or type it, like 90 min or 1.5 h.
field-pause = Processing time
field-pause-hint = While a colour sets, the specialist can take another client, and the room stays taken. Type the minutes of work, pause and work: 45 + 40 free + 45. That also sets the duration.
pause-value = { $length } free, after { $after }
field-lengths = Lengths to pick from
field-lengths-hint = For a court or a hall by the hour. Type them, like 1 h, 90 min, 2 h. The price is for the usual duration, and others are in proportion.
field-rates = Prices by time
field-rates-hint = Type the usual price, and then each other after its days and hours: 20; mon-fri 18-23 30; sat-sun 25. A visit across a boundary pays each part at its own.
field-bookable = Who books it
field-bookable-hint = An add-on is not listed by itself, and can only be added to another service. One for staff is hidden from clients.
bookable-always = anyone
bookable-addon = only as an add-on
bookable-staff = only staff
field-snug = Avoid gaps
field-snug-hint = Also offer the time straight after each visit, and list last the times that would leave a gap too short for any service.
snug-on = on
field-programs-plain = Deposits
field-programs-hint-plain = Tick the terms on offer. With several, the client chooses; with none, nothing is paid in advance. New ones are added under Deposits, on the first page.
refusal-bad_stages = I couldn’t read “{ $text }”. Type the work before the pause, the pause and the work after it, in minutes: 45 + 40 free + 45.
refusal-bad_rate = I couldn’t read “{ $text }” as hours and a price. Type the usual price, and then each other after its days and hours: 20; mon-fri 18:00-23:00 30; sat-sun 25.
field-description = Description
field-description-hint = Type what clients should read before they pick a time.
field-who = Who does it
field-who-hint = Tick everyone who can. Any one of them who is free gets the booking.
field-where = Room
field-where-hint = Tick the rooms that will do, or none if it needs no room. New ones are added under Rooms.
field-buffer_before = Break before
field-buffer_before-hint = Time to get ready. Clients don’t see it, and nobody can book it.
field-buffer_after = Break after
field-buffer_after-hint = Time to tidy up. Clients don’t see it, and nobody can book it.
field-seats = Seats
field-seats-hint = How many clients can come at once? More than one makes it a class.
field-starts = Timetable
field-starts-hint =
    If it starts only at set times, type them. They have to be within your hours.

    <code>tue 17:00; thu 10:00, 17:00</code>
field-questions = Questions
field-questions-hint = Type up to three questions for the client, each on its own line.
field-note = Note to clients
field-note-hint = Type what clients should know once they’re booked, such as what to bring.
field-online = Online
field-online-hint = For an online service I ask each client’s city once, and show them times on their own clock. You still read yours.
online-yes = yes, in the client’s own time
online-no = no, in person
field-link = Link to join
field-link-hint = Paste the link to your call. A client gets it once the booking is confirmed. Put {"{"}code{"}"} in it, and each booking gets a room of its own: <code>https://meet.jit.si/{"{"}code{"}"}</code>
field-recall = Invite back
field-recall-hint = How long after this visit should a client with nothing booked be invited back? They are asked once, with free times to tap.
field-category = Category
field-category-hint = Which group does it belong to, such as Hair or Nails? With more than eight services in several groups, clients pick the group first.
field-time_or_unit = Duration
field-time_or_unit-hint = For an appointment, pick or type its length, like 90 min. With none, clients pick from your units instead of a time.
field-units = Which units
field-units-hint =
    Pick the units that it offers, or type words from their names. What you type replaces the list.

    <code>Block A</code>
    <code>12, 14, 21</code>
field-programs = Programs
field-programs-hint = Tick the terms on offer. With several, the client chooses; with none, nothing is paid in advance. New ones are added under Programs, on the first page.

## A unit

field-unit_price = Price
field-unit_price-hint = Type the price shown on the board, like 250 000. A deposit is set in a program.
field-unit_description = Description
field-unit_description-hint = Type a line for the board, like 2 bedrooms, 64 m², 3rd floor.

## A program

field-deposit = Deposit
field-deposit-hint = Type what each seat or unit costs in advance, like 20. Bookings already made keep their terms.
field-pay_to = Where to pay
field-pay_to-hint = Type your bank details or a payment link. Clients get them once their request is approved.
field-reserve = Time to pay
field-reserve-hint = With no receipt for this long, the booking expires. For a unit, staff have the same time to approve the request.
field-keeps = Unit kept for
field-keeps-hint = After this long the unit is free again, unless you extend or complete its booking.
field-contract = Contract
field-contract-hint = Staff attach it by replying to the booking’s card with a file. The client can return it signed.
field-refund_policy = Refund policy
field-refund_policy-hint = Type when the deposit is returned. Clients read this before they send a request.

## Rules

field-approval = Approval
field-approval-hint = How are requests approved? A returning client has come at least once, and has never failed to show.
field-decide_within = Time to answer
field-decide_within-hint = A request that nobody answers for this long expires, and its time is freed. Staff have as long to send a contract. A request for a unit goes by its program instead.
field-notice = Shortest notice
field-notice-hint = How long before a visit does booking close?
field-horizon = Booking ahead
field-horizon-hint = How far ahead can clients book?
field-step = Start times every
field-step-hint = With 30 min, clients are offered 10:00, 10:30, 11:00 and so on.
field-hold = Hold time
field-hold-hint = How long is a picked time kept while the client leaves their number?
field-reminders = Reminders
field-reminders-hint = How long before a visit? Pick, or type up to five, like 2 days, 3 h.
field-cancel_until = Cancelling closes
field-cancel_until-hint = Closer to the visit than this, clients have to ask you before cancelling or moving.
field-max_active = Limit per client
field-max_active-hint = How many upcoming bookings can one person have?
field-repeat = Visits in a series
field-repeat-hint = How many repeating visits can a client ask for at once? Staff always decide on them. 0 turns Repeat off for clients.
field-waitlist = Waitlist
field-waitlist-hint = What happens when a time frees up and someone is waiting for it?
field-offer = Time to accept
field-offer-hint = After this long, a freed time goes to the next person on the waitlist.
field-quiet = Quiet hours
field-quiet-hint = Messages to clients arrive silently, and deadlines to answer are paused. Pick, or type like 23:00-07:00.

## Privacy, the digest and rotas

field-privacy_url = Privacy policy
field-privacy_url-hint = Send a link to your privacy policy. Clients see it when they leave their phone number.
field-digest = Morning digest
field-digest-hint = When the day’s list goes to the staff group. Pick, or type a time like 8:30.
field-rota = Rota
field-rota-hint = Type the days on, the days off and the first day of a turn: 2/2 from 4 jan. On working days the usual hours apply.

## Links to share

links = <b>Links and QR codes.</b> Which one? A service’s link opens its free times, and a specialist’s shows only theirs.
link-whole-studio = The whole studio
link =
    <b>{ $name }</b>
    { $link }

    Clients book with this link. Put it in your profile, or print the QR code for the front desk.
see-as-client = See it as a client

## What a change does to bookings

impact-change =
    <b>{ $what }</b> → { $value }
    Not saved yet: this affects bookings.
impact-remove = <b>Remove “{ $name }”?</b> This affects bookings.
impact-file = <b>This file affects bookings.</b> Nothing is applied yet.
impact-stale = This question is no longer open. If the change isn’t saved yet, make it again.
impact-stranded = ⚠️ <b>Would fall in closed time: { $count }.</b> They still stand, and you can then offer them other times.
impact-cramped = ⚠️ <b>Can’t get the room or break they would need: { $count }.</b> They still stand, and take it if it comes free. You can then offer them other times.
impact-overfull = ⚠️ <b>In sessions with more people than seats: { $count }.</b> They all keep their seats, and nobody else can join.
impact-shared = ⚠️ <b>Booked alone, and others could now join: { $count }.</b>
impact-in_session = ⚠️ <b>In the way of a class: { $count }.</b> They still stand, and that session can’t be booked meanwhile.
impact-unlisted = <b>Keep a specialist or unit that the service would no longer have: { $count }.</b>
impact-dropped = <b>Still stand, though their service would be gone: { $count }.</b>
impact-old_pay_to = ⚠️ <b>Unpaid, and keep the old payment details: { $count }.</b> If those no longer work, write to these clients.
impact-other_hour = ⚠️ <b>Can’t keep their hour: { $count }.</b> It has passed or is taken, so they keep their moment. Their clients are told.
impact-same_hour = <b>Keep their hour: { $count }.</b> Their clients are told.
impact-new_time = <b>Move with their class to its new time: { $count }.</b> Clients on Telegram are told.
impact-new_address = <b>Made before this address: { $count }.</b> Clients on Telegram are told of it.
impact-new_link = <b>Bookings that get the new link or way to meet: { $count }.</b> Clients on Telegram are told.
impact-withdrawn = <b>Offers that would be withdrawn: { $count }.</b> Their clients are told.
impact-waits = <b>Places on the waitlist that would end: { $count }.</b> Those who wait are told.
impact-new_team = <b>Their rooms or specialists change, as below: { $count }.</b> Their times stay. Clients on Telegram are told if one room takes the place of another.
impact-longer = <b>Bookings that get the longer break: { $count }.</b> Their times stay.
impact-zone = <b>Bookings that would read differently in the new zone: { $count }.</b> Either way, their clients are told.
impact-zone-moment = <b>Keep the moment</b> gives them the new times above.{ $stranded ->
        [0] {""}
       *[other] {" "}Outside the hours or the timetable, or in closed time, then: { $stranded }.
    }
impact-zone-hour = <b>Keep the hour</b> leaves them at the times they have now, along with blocked time. Choose it if the old zone was a mistake.
impact-keep-hour = Keep the hour
impact-keep-moment = Keep the moment
cramped = no room or break
rezoned = 🕒 <b>The studio has changed its time zone: { $zone }.</b> Please check the time of your booking.
retimed = 🕒 <b>Your class has a new time, and your place has moved with it.</b> It was { $old }.{ $later ->
        [0] {""}
       *[other] {" "}Later visits that have moved too: { $later }. See /my.
    }
rezoned-from = On your clock it has moved: it was { $old }.
new-address = 📍 <b>Please note the studio’s address:</b> { $address }
new-room = 📍 <b>Your visit is now in another place in the studio.</b> { $others ->
        [0] Please go by this message.
       *[other] Please go by this message, and see /my for your other bookings.
    }
new-link = 🔗 <b>The way to meet has changed.</b> { $others ->
        [0] Please go by this message.
       *[other] Please go by this message, and see /my for your other bookings.
    }
