### Exports and webhooks, which carry a studio's data to other programs.

## Export. core/exchange/spreadsheets/ has to know these titles and statuses, to read them back.

export-caption = { $studio }: { $count ->
        [one] { $count } booking
       *[other] { $count } bookings
    }. The file has clients’ names and phones, so share it with care.
export-empty = { $studio } has no bookings to export yet.
column-id = Booking
column-date = Date
column-time = Time
column-duration = Minutes
column-service = Service
column-specialist = Specialist
column-room = Room
column-unit = Unit
column-name = Name
column-phone = Phone
column-status = Status
column-seats = Seats
column-price = Price
column-price_from = Price is a minimum
column-price_to = Price up to
export-yes = yes
column-total = Total
column-paid = Paid
column-charged = Charged
column-on_pass = On a pass
column-share = Share
column-currency = Currency
column-comment = Comment
column-answers = Answers
export-status = { $status ->
        [pending] pending
        [awaiting_payment] awaiting payment
        [confirmed] confirmed
        [completed] completed
        [no_show] no-show
        [rejected] rejected
        [expired] expired
        [moved] moved
        [move_asked] move requested
       *[cancelled] cancelled
    }

## Webhooks

webhook-failure = { $failure ->
        [timeout] it doesn’t answer in time
        [tls] a secure connection to it fails
        [unreachable] it can’t be reached
       *[other] it answers { $failure }
    }
webhook-down =
    ⚠️ <b>{ $studio }</b>: a connected program (webhook { $place }) isn’t taking updates about bookings: { $cause }.

    Booking here works as usual. I’ll keep trying each update for three days. Please tell whoever set up the connection.
webhook-losing =
    ⚠️ <b>{ $studio }</b>: for three days a connected program (webhook { $place }) hasn’t taken an update: { $cause }. I’ve begun to skip the oldest ones.

    Your bookings are safe. Whoever runs the bot can get the skipped updates with <code>slotkeeper events</code>.
webhook-well = ✅ <b>{ $studio }</b>: the connected program (webhook { $place }) is taking updates again.
