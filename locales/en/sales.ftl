### Units, and the deals in which they are reserved.

## The board

board-count = Available: { $free } of { $count }
unit-state-free = available
unit-state-reserved = reserved
unit-state-booked = booked
unit-state-sold = sold
board-only-free = Available only
board-all = Show all
board-find = 🔎 Find
ask-unit = Type a number or a few words to look for.
type-unit = reply with a number or a few words to look for.
board-found = { $count ->
        [0] Nothing matches that.
       *[other] Found: { $count }. Shown here: { $shown }.
    }

## To the client

one-reservation = You already have a reservation or a purchase under way here, and we take one at a time. To change it, cancel it first or talk to the studio.
kept-until = 🔒 It’s kept for you until { $deadline }.
ends-soon = ⏳ <b>Your booking ends soon.</b> To keep it longer, please get in touch.
extended = 🔒 <b>Your booking is extended</b>
client-unit-confirmed = { client-confirmed }
client-unit-cancelled = { client-cancelled }
sure-cancel-unit = { sure-cancel }
client-on-sale = 🎉 <b>Your booking is complete, and the sale is under way.</b>
client-sold = 🎉 <b>The sale is complete. Congratulations!</b>
client-unsold = 🔴 <b>The sale is cancelled</b>
another-unit = See what’s available

## On the card

extend = Extend
complete = Complete
open-deal = Deal
sure-complete = <b>End the booking and go on to the sale?</b> The unit stays taken.
outcome-kept = Kept until { $deadline }{ $extensions ->
        [0] {""}
        [one] , extended once
       *[other] , extended { $extensions } times
    }
outcome-on-sale = Completed by { $who }, for the sale
outcome-unsold = The sale fell through, and the unit is free again
aside-ends-soon = ⏳ <b>This booking ends { $deadline }.</b> Extend or complete it on the card.
toast-rebooked = Rebooked as #{ $id }.

## Deals

units = Units
deals = Deals
pick-board = Which units, and on which terms?
no-units = This studio has no units to reserve.
open-deals = { $count ->
        [0] There are no open deals.
       *[other] <b>Open deals: { $count }</b>
    }
new-deal = + New deal
new-client = + A new client
reserve-for = <b>{ $unit }.</b> Who is it for?
type-buyer = reply with the client’s name and phone: Kim Lee { $example }. Identity papers go in the contract, not here.
deal = <b>Deal { $id }</b> · { $stage }
deal-agent = Agent: { $name }
stage-application = application
stage-booking = booking
stage-sale = sale
stage-completed = completed
stage-cancelled = cancelled
reserve-unit = Reserve a unit
open-card = Open the card
drop-reservation = Cancel the reservation
complete-deal = Mark as sold
cancel-deal = Call the deal off
sure-deal-complete = <b>Close deal { $id } and mark its unit as sold?</b> This can’t be undone.
sure-deal-cancel = <b>Call off deal { $id }?</b> Its booking is cancelled, and its unit comes free.
deal-event = { $type ->
        [deal-opened] deal opened
        [deal-completed] sold
        [deal-cancelled] deal called off
        [booking-created] reserved
        [booking-approved] approved
        [booking-rejected] rejected
        [booking-contract_attached] contract attached
        [booking-contract_returned] contract returned
        [booking-receipt_attached] receipt attached
        [booking-receipt_refused] another receipt asked for
        [booking-paid] payment received
        [booking-confirmed] booked
        [booking-extended] extended
        [booking-completed] passed to the sale
        [booking-expired] expired
        [booking-cancelled] cancelled
        [booking-unit_released] unit freed
        [booking-refund_settled] refund settled
       *[other] changed
    }
