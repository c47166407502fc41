### Classes and their seats.

## To the visitor

seats = { $count ->
        [one] { $count } seat
       *[other] { $count } seats
    }
seats-left = { $time } · { seats }
session-waitlist = { $time } · 🔔 Waitlist
session-full = { $time } · full
seat-more = + Add a seat
seat-fewer = − Drop a seat
another-seat = Book another seat
refusal-full = Sorry, there aren’t enough seats left.
refusal-have_seat = You already have a seat in this class.
reason-session_cancelled = This class won’t take place

## To staff

menu-classes = Classes and their rosters
sessions = { $count ->
        [0] No classes are coming up.
       *[other] <b>Upcoming classes</b>
    }
open-roster = Roster
roster =
    <b>{ $service }</b> · { $when }
    Seats taken: { $taken } of { $seats }
cancel-session = Cancel the class
sure-cancel-session = <b>Cancel { $service }, { $when }?</b> Everyone who has a seat will be told.
session-cancelled = { $service }, { $when }, is cancelled. Bookings cancelled: { $count }.
refusal-class_clash = { $resource } is busy with a class: { $service }, { $when }.
mistake-class-clash = At { $time }, “{ $resource }” is already needed for a session of “{ $other }”.
mistake-not-theirs = This resource isn’t among those that the service needs.
