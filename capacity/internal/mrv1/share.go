package mrv1

import (
	"math"
	"strconv"

	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/slot"
	"caplint/internal/jvm"
)

// shareSlots fills in the queue's share. A maximum of 0 is none.
func (b *builder) shareSlots(q *queue.Queue, percent, maxPercent float32) {
	capacity, maximum := QueueSetting(b.Set, q, "capacity"), QueueSetting(b.Set, q, "maximum-capacity")
	share := oldsched.UnknownShare(&capacity, &maximum)
	share.AbsoluteCapacity, share.AbsoluteMaxCapacity = percent/100, maxPercent/100
	if maxPercent == 0 {
		share.AbsoluteMaxCapacity = 1
	}
	q.Shares = []queue.Share{share}

	total := b.Partitions[0].Slots
	if total == nil || math.IsNaN(float64(percent)) {
		return
	}
	slots := &slot.QueueSlots{
		Guaranteed: slot.Slots{Map: truncatedSlots(percent, total.Map), Reduce: truncatedSlots(percent, total.Reduce)},
		ExactMap:   exactSlots(percent, total.Map), ExactReduce: exactSlots(percent, total.Reduce),
	}
	slots.Nearest = slot.Slots{Map: int(math.Round(slots.ExactMap)), Reduce: int(math.Round(slots.ExactReduce))}
	if maxPercent > 0 {
		slots.MaxMap, slots.MaxReduce = new(truncatedSlots(maxPercent, total.Map)), new(truncatedSlots(maxPercent, total.Reduce))
	}
	q.Slots = slots
}

// truncatedSlots mirrors SlotsUsage.updateCapacities: 65.2% of 250 slots is 162, though exactly it is 163.
func truncatedSlots(percent float32, total int) int {
	return int(jvm.Int(float64(float32(percent*float32(total)) / 100)))
}

// exactSlots works from the percentage as it was written, not from the float nearest to it.
func exactSlots(percent float32, total int) float64 {
	written, _ := strconv.ParseFloat(strconv.FormatFloat(float64(percent), 'g', -1, 32), 64) // What FormatFloat writes always parses.
	return math.Round(written*float64(total)*1e4) / 1e6
}
