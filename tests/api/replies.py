def refusal(reply):
    """The status, and the first error's field and code."""
    first = reply.json()["errors"][0]
    assert first["message"]
    return reply.status_code, first["field"], first["code"]


def holds(found, **expected):
    """For `assert holds(row, net="1.00")`, which shows what differs when it fails."""
    assert {name: found[name] for name in expected} == expected
    return True
