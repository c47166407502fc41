### A studio's staff and their group.

## The staff group

group-add = Add me to a group
group-skip = No group: send them to me
group-unlink = Send requests to me instead
group-status = <b>Staff group.</b> { $state ->
        [linked] Requests go to your group. Everyone in it can read them, and only those you give access to can answer.
        [lost] I can’t post in your group, so requests come to you here. Add me to it again, or to another.
       *[none] You have none, so requests come to you here.
    }
group-how = If I’m in the group already, send <code>/link@{ $bot }</code> there. In a group with topics, send it in the topic where you want the requests.
group-unlinked =
    Hello! I take bookings, and this group isn’t linked to a studio yet. If you own one, tap the button and its requests will arrive here. Everyone in the group will see clients’ names and phones.

    To have them in one topic, send <code>/link@{ $bot }</code> in that topic instead.
group-owners-only = Only a studio’s owner can link a group. Ask them to tap this button.
group-commands = If I miss a command typed here, pick it from the menu or add my name to it: /{ $command }@{ $bot }
group-linked = ✅ Requests for <b>{ $studio }</b> will arrive here. To answer them, just tap a request’s button: if you have no access yet, I’ll ask the owner.
group-linked-private = ✅ Your group is linked, and requests will arrive there.
group-which = Which studio’s requests should arrive here?
group-anonymous = You’re posting anonymously, so I can’t see who you are. If you own the studio, tap the button.
group-here = Send requests here
anonymous = You’re posting anonymously, so I can’t see who you are. Buttons still work. For anything typed, write to me in private: /requests.

## Roles

role-owner = Owner
role-admin = Admin
role-specialist = Specialist
role-agent = Agent

## Inviting and removing staff

staff = <b>Staff.</b> These people have access. Tap one to change or end it.
staff-invite = + Invite someone
staff-links-open = Some invitations are still open. Whoever has such a link can let themselves in, unless you withdraw it.
staff-invitations = Open invitations: { $count }
invitations = { $count ->
        [0] No invitation is open.
       *[other] <b>Open invitations</b>, by role and when they were made. Tap one to withdraw it.
    }
invitation-withdraw = ✖️ { $role } · { $made }
invitation-withdrawn = Withdrawn. That link no longer works.
invitation-gone = That link had already been used, withdrawn or had expired.
staff-role-of = <b>{ $name }</b>
staff-role-of-newcomer = <b>Which role should they have?</b>
staff-roles =
    An admin answers requests and runs the day.
    An owner also changes settings and staff.
    A specialist sees only their own visits.
staff-roles-agent = An agent reserves units for their own clients, and sees only those deals.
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
staff-revoked = ✅ <b>{ $name }</b> no longer has access, and any open invitation to the same role is withdrawn.{ $group ->
        [0] {""}
       *[other] {" "}Remove them from the staff group too, or they can still read the requests there.
    }
staff-stepped-down = You’re no longer an owner, so the settings are closed to you.
staff-ended = Your staff access to { $studio } has ended.
staff-left = <b>{ $name }</b> is no longer in the staff group of { $studio }, so their access has ended. You can give it back.
staff-admit = Make an admin
staff-other-role = Another role

## Asking for access

access-requested = You don’t have access yet. I’ve asked the owner: once they let you in, tap again.
access-asked = <a href="tg://user?id={ $person }">{ $name }</a> tapped a button in the staff group of { $studio }, but has no access. If you don’t want them to have it, do nothing.

## To the owner, when messages do not arrive

chat-lost = ⚠️ I can’t post in the staff group of { $studio }, so requests will come to you here. Add me to the group again, and they’ll go back there.
undelivered = ⚠️ { $known ->
        [0] A message
       *[other] A message about booking #{ $id }
    } could not be sent, and won’t be tried again: { $error }
