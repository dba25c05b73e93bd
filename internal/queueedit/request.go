package queueedit

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/internal/memsize"
)

// A Request says what is to change. Queues are named by path or by short name.
type Request struct {
	Add, Set []Target
	// Remove takes each queue away with all that is below it. Keep holds a queue's guarantee, and so those of its parents.
	Remove, Keep []string
	// Label is the partition that the targets' shares are of.
	Label string
	// To, if set, is the mode that the whole tree is converted to first.
	To *capacity.Mode
}

// A Target is a queue and the share that it is to have.
type Target struct {
	Queue string
	Share Share
}

// A Share is a percentage of the parent, a weight or an amount.
type Share struct {
	Mode capacity.Mode
	// Number is the percentage or the weight.
	Number float64
	// Amount has memory, and any other resources that were named.
	Amount map[string]int64
}

var errShare = errors.New("a share is a percentage (10%), a weight (3w), a size (512g) or amounts (memory=512g,vcores=128)")

// ParseTarget reads QUEUE=SHARE.
func ParseTarget(text string) (Target, error) {
	queue, share, _ := strings.Cut(text, "=")
	queue, share = strings.TrimSpace(queue), strings.TrimSpace(share)
	if queue == "" || share == "" {
		return Target{}, errors.New("expected QUEUE=SHARE, such as root.growth=10%")
	}
	s, err := parseShare(share)
	return Target{queue, s}, err
}

func parseShare(text string) (Share, error) {
	digits, isWeight := strings.CutSuffix(strings.ToLower(text), "w")
	if !isWeight {
		digits = strings.TrimSuffix(digits, "%")
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	switch {
	case err != nil:
		return parseAmount(text)
	case math.IsNaN(number) || math.Signbit(number):
		return Share{}, errShare
	case isWeight && number > apportion.MostWeight:
		return Share{}, fmt.Errorf("a weight is at most %d", apportion.MostWeight)
	case isWeight:
		return Share{Mode: capacity.WeightMode, Number: number}, nil
	case number > 100:
		return Share{}, errors.New("a percentage is at most 100, and a size needs a unit, as in 4096m")
	}
	return Share{Mode: capacity.PercentMode, Number: number}, nil
}

func parseAmount(text string) (Share, error) {
	if !strings.Contains(text, "=") {
		text = "memory=" + text
	}
	amount := map[string]int64{}
	for item := range strings.SplitSeq(strings.Trim(text, "[]"), ",") {
		name, value, _ := strings.Cut(item, "=")
		name = resourceType(name)
		n, err := strconv.ParseUint(strings.TrimSpace(value), 10, 48)
		if name == capacity.MemoryType {
			megabytes, _, ok := memsize.Parse(value)
			if !ok || megabytes < 0 || megabytes > 1<<48 {
				return Share{}, errShare
			}
			n = uint64(math.Ceil(megabytes))
		} else if err != nil || name == "" {
			return Share{}, errShare
		}
		amount[name] = int64(n)
	}
	if amount[capacity.MemoryType] == 0 {
		return Share{}, errors.New("a size needs memory above 0")
	}
	return Share{Mode: capacity.AbsoluteMode, Amount: amount}, nil
}

// resourceType returns the type that a name within a capacity's brackets stands for.
func resourceType(name string) string {
	name = strings.TrimSpace(name)
	if name == "memory" {
		return capacity.MemoryType
	}
	return name
}
