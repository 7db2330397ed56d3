package gate

// Hosts holds each host's limiter and pause, for all the jobs of a process.
type Hosts struct{}
