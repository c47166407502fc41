"""When things happen: free times, timetables, the waitlist, time off and figures."""
