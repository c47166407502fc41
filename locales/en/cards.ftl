### Paying by card.

## For a client

pay-by-card = 💳 Pay by card
pay-with-invoice = You can pay by card with the invoice that I send here. Our terms: /terms
pay-otherwise = Or pay this way:
pay-soon-card = ⏳ <b>We’re still waiting for your payment</b>
invoice-booking = Advance payment: { $about }. { $studio }
invoice-pass = A pass for { pass-visits }. { $studio }
invoice-failed = Sorry, paying by card isn’t working just now, and nothing has been charged. The studio has been told. To ask how else to pay, just write here.
checkout-later = Something is wrong on our side, and nothing has been charged. Please try again in a minute.
charge-too-late = 💳 <b>Your payment came after this booking had ended.</b>
charge-stray = Your card was charged, but I can’t find what for. Please give the studio this number, and ask for a refund: { $charge }
client-owed = { $refund ->
        [settled] ↩️ <b>The studio has refunded { $amount }.</b>
        [rebooked] <b>{ $amount } of what you paid counts towards your visit after all</b>, so it won’t be refunded.
        [kept] <b>The studio is keeping { $amount } of what you paid.</b> If you have a question, just write here.
        [unpaid] <b>The studio has found no payment of { $amount }</b>, so there is nothing to refund. If you did pay, please write here.
       *[due] { $sure ->
            [1] ↩️ { $why ->
                [too_much] <b>Your deposit was { $amount } more than there was to pay.</b>
               *[other] <b>Your payment of { $amount } is not needed</b>{ owed-why }
            } The studio has been told, and will be in touch about a refund.
           *[other] 🧾 You also sent a receipt for { $amount }. The studio will check it, and be in touch if you have paid twice.
        }
    }

## /terms

terms-of = <b>The terms of { $studio }</b>
terms-cancelling = { $kinds ->
        [1] You can cancel or move a visit in /my until { $lead } before it starts. After that, the studio has to agree.
       *[other] You can always cancel or move a visit in /my until { $lead } before it starts, and some services later. After that, the studio has to agree.
    }
terms-passes = 🎟 A visit that is cancelled in time goes back on your pass. One that is cancelled late, or missed, is used.
terms-cards = 💳 Your card’s details go to the studio’s payment provider, never to this bot. Refunds are made by the studio.
terms-support = For help with a booking or a payment, just write here.

## For staff

card-paid-card = 💳 Paid by card, { $when }
card-paid-cash = Sold by { $who }, { $when }
card-charge = Charge id at the provider: <code>{ $charge }</code>
aside-paid-late = 💳 <b>A card payment came after this booking had ended.</b> Rebook the client or refund them, from its card.
owed-money = ↩️ <b>{ $amount } pays for nothing</b>{ owed-why } { $method ->
        [card] Refund it at your payment provider.
       *[other] Please refund it.
    }
owed-why = { $why ->
        [twice] : this was already paid for.
        [late] : it came when this sum was no longer due.
        [too_much] : the deposit was that much more than there was to pay.
        [on_pass] : a pass has paid instead.
        [pass_cancelled] : it is for a visit that went back to a cancelled pass.
       *[other] {"."}
    }
owed-closed = <b>{ $amount }: there is nothing more to do about this refund.</b>
owed-used = <b>{ $amount } counts towards the visit after all.</b> Please don’t refund it.
owed-receipt = 🧾 <b>There was a receipt for { $amount }, and then a card paid.</b> Please check whether they have paid twice.
owed-pass = 🎟 <b>{ $amount } is left on a pass that is cancelled</b>, of the { $paid } that was paid.
keep-money = Keep the money
open-booking = Open the booking
all-refunds = All refunds
cards-refused = ⚠️ <b>Telegram refused an invoice of { $studio }</b>, so a client couldn’t pay by card: { $error }
    Check the token in /settings, under More. Telegram also takes only sums from about 1 to 10,000 US dollars.

## Settings

section-cards = Cards and terms
cards-state = { $mode ->
        [live] 💳 Clients can pay deposits and passes by card.
        [test] 🧪 The token is a test one: <b>a test card confirms a booking, and no money comes.</b> Replace it before real clients pay.
       *[off] To take cards for deposits and passes, add a payment token.
    }
payment-token = Payment token
token-how = <b>Payment token</b>

    Send me the token of your payment provider. Whoever owns this bot gets it from @BotFather, under Payments; if that isn’t you, ask them for one that pays into your own account. I’ll delete your message at once.
token-remove = Stop taking cards
token-stray = That looks like a payment token, which is a secret, so I haven’t kept it or passed it on. An owner sets it in /settings, under More.
token-for = Set the token: { $studio }
delete-it-yourself = ⚠️ I couldn’t delete that message. Please delete it yourself.
field-terms = Terms
field-terms-hint = Type your terms of sale, or a link to them. Clients read them in /terms, with your rules for cancelling. Telegram wants them before you take real cards.
field-provider_data = Fiscal receipts
field-provider_data-hint = Only if your provider issues fiscal receipts and asks for their data. Send the JSON that it wants, with {"{"}title{"}"}, {"{"}amount{"}"} and {"{"}currency{"}"} inside its texts. Clients are then asked for an email when they pay.
provider-yookassa = YooKassa, a service with no VAT
