### Setting a studio up, and letting its staff in.

## The wizard

wizard-hello = 👋 Hello! Let’s set up online booking for your studio. It takes about two minutes, and you can change everything later.
wizard-step = <i>Step { $step } of { $steps }</i>
wizard-name = <b>What is your studio called?</b> Clients will see this name.
wizard-zone = <b>Which city are you in?</b> I need it for the time zone. Your country will do too.
wizard-money =
    <b>Is this right?</b>

    Time now: { $zone }
    Country: { $country }
    Currency: { $currency }

    For another currency, type its code, like EUR.
wizard-right = Yes, that’s right
wizard-hours =
    <b>When are you open?</b> Pick one, or type your own:

    <code>mon-fri 9-18, sat 10-14</code>
wizard-service = <b>Name one service</b> that clients can book, such as “Haircut”. You can add more later.
wizard-duration = <b>How long does “{ $service }” take?</b> Pick one, or type it, like 50 min.
wizard-price = <b>What does “{ $service }” cost?</b> Type a number, like 35 or 1 500.
wizard-no-price = Don’t show a price
wizard-group =
    🎉 <b>{ $studio } is ready for bookings.</b>

    One last thing: where should requests go? Add me to your staff group, and colleagues can answer them too.
wizard-resume = Finish setting up the new studio
pick-zone = Which of these keeps the same time as you?
unknown-place = I don’t know “{ $text }”. Type your country, and I’ll show its time zones.
hours-closed = closed

## The staff group

group-add = Add me to a group
group-skip = No group: send them to me
group-unlink = Send requests to me instead
group-status = <b>Staff group.</b> { $state ->
        [linked] Requests go to your group. Everyone in it can read them, and only those you give access to can answer.
        [lost] I can’t post in your group, so requests come to you here. Add me to it again, or to another.
       *[none] You have none, so requests come to you here.
    }
group-how = If I’m in the group already, send /link there. In a group with topics, send it in the topic where you want the requests.
group-linked = ✅ Requests for <b>{ $studio }</b> will arrive here. To answer them, just tap a request’s button: if you have no access yet, I’ll ask the owner.
group-linked-private = ✅ Your group is linked, and requests will arrive there.
group-unlinked = This group isn’t linked to a studio yet. Its owner can link it by sending /link here.
group-which = Which studio’s requests should arrive here?
group-anonymous = You’re posting anonymously, so I can’t see who you are. If you own the studio, tap the button.
group-here = Send requests here
anonymous = You’re posting anonymously, so I can’t see who you are. Buttons still work. For anything typed, write to me in private: /requests.

## Links

links = <b>Links and QR codes.</b> Which one? A service’s link opens its free times, and a specialist’s shows only theirs.
link-whole-studio = The whole studio
link =
    <b>{ $name }</b>
    { $link }

    Clients book with this link. Put it in your profile, or print the QR code for the front desk.
see-as-client = See it as a client

## Staff

role-owner = Owner
role-admin = Admin
role-specialist = Specialist
role-agent = Agent
staff = <b>Staff.</b> These people have access. Tap one to change or end it.
staff-invite = + Invite someone
staff-role-of = <b>{ $name }</b>
staff-role-of-newcomer = <b>Which role should they have?</b>
staff-roles =
    An admin answers requests and runs the day.
    An owner also changes settings and staff.
    A specialist sees only their own visits.
staff-invitation =
    An invitation to <b>{ $studio }</b>. Role: { $role }.
    { $link }

    Forward this to your colleague in private. It works once, for whoever opens it first, within { $lasts }.
staff-own-link = That invitation is for a colleague, and it still works. Forward it to them.
staff-welcome =
    👋 You’re on the staff of <b>{ $studio }</b>. Your role: { $role }.

    Send /help to see what you can do.
staff-joined = <b>{ $name }</b> has joined { $studio } by invitation. Role: { $role }.
staff-granted = ✅ <b>{ $name }</b> has access. Role: { $role }.
staff-revoke = End access
staff-revoke-sure = End access for <b>{ $name }</b>?
staff-revoke-yes = Yes, end it
staff-revoked = ✅ <b>{ $name }</b> no longer has access.{ $group ->
        [0] {""}
       *[other] {" "}Remove them from the staff group too, or they can still read the requests there.
    }
staff-stepped-down = You’re no longer an owner, so the settings are closed to you.
staff-ended = Your staff access to { $studio } has ended.
staff-left = <b>{ $name }</b> is no longer in the staff group of { $studio }, so their access has ended. You can give it back.
staff-admit = Make an admin
staff-other-role = Another role
access-requested = You don’t have access yet. I’ve asked the owner: once they let you in, tap again.
access-asked = <a href="tg://user?id={ $person }">{ $name }</a> tapped a button in the staff group of { $studio }, but has no access. If you don’t want them to have it, do nothing.

## Ways into the settings

settings = ⚙️ Settings
settings-group = Staff group
settings-staff = Staff
