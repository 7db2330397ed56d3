package reason

// NotReached is the reason for an address that was still queued when a save stopped.
const NotReached Code = "not_reached"
