package allocate

// PlayEveryHeartbeat turns the short cuts off.
func (s *Simulation) PlayEveryHeartbeat() { s.everyHeartbeat = true }
