"""Players that look one turn ahead. A style of play is a `Bot` with its own way of moving.

Every tie is broken by chance, never by a name or an order in the file, or a mirror-image map
would favour one side. Only `Random.random` is used: Python keeps its sequence between versions.
"""
