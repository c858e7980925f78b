"""The marking page, which ``bayesbook mark`` serves to this computer alone.

`piles` holds the answers and records their marks. `views` lays one out, from the
student's `cells`, `prose` and a `masking` of names. `routes` answers
the browser, and `serving` starts and stops.
"""
