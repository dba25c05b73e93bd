package allocate

// PlayEveryRound turns the short cut of repeatRound off.
func (s *Simulation) PlayEveryRound() { s.everyRound = true }
