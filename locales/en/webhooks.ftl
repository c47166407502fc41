### Webhooks, which send a studio's events to other programs.

mistake-webhook-url = This has to be a full address that begins with https:// or http://.
mistake-webhook-secret = This has to be whsec_ followed by at least 16 random bytes in base64. To make one: echo whsec_$(openssl rand -base64 32)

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
