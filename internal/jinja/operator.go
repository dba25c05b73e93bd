package jinja

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

func (r *run) binary(op string, a, b Value) Value {
	switch op {
	case "==", "!=":
		return Of(r.equal(a, b) == (op == "=="))
	case "<", ">=":
		return Of(r.compare(a, b) < 0 == (op == "<"))
	case ">", "<=":
		return Of(r.compare(a, b) > 0 == (op == ">"))
	case "in", "not in":
		return Of(r.contains(b, a) == (op == "in"))
	case "~":
		return Of(r.text(a) + r.text(b))
	}
	text, isText := known(a).(string)
	list, isList := a.Data.(*List)
	other, _ := known(b).(*List)
	_, byText := b.Data.(string)
	switch {
	case isText && op == "+":
		return Of(r.str(a) + r.str(b))
	case isText && op == "%" && other != nil && other.tuple:
		return Of(r.percent(text, r.items(b)))
	case isText && op == "%":
		return Of(r.percent(text, []Value{b}))
	case isText && op == "*":
		count := max(r.integer(b), 0)
		r.spendText(count, len(text))
		return Of(strings.Repeat(text, count))
	case isList && op == "*":
		count := max(r.integer(b), 0)
		r.spendText(count, (1+len(list.Items))*4*bytesPerStep)
		return Of(&List{Items: slices.Repeat(r.items(a), count), tuple: list.tuple})
	case isList && op == "+" && other != nil && other.tuple == list.tuple:
		return Of(&List{Items: append(r.members(a), r.members(b)...), tuple: list.tuple, unordered: list.unordered || other.unordered})
	case !isText && byText && op == "*":
		return r.binary(op, b, a)
	}
	return r.arithmetic(op, a, b)
}

func (r *run) arithmetic(op string, a, b Value) Value {
	x, xIsInt := intOf(known(a))
	y, yIsInt := intOf(known(b))
	if xIsInt && yIsInt && op != "/" && (op != "**" || y >= 0) {
		return wholeArithmetic(op, big.NewInt(x), big.NewInt(y))
	}
	return finite(floatArithmetic(op, r.float(a), r.float(b)))
}

// wholeArithmetic divides towards minus infinity.
func wholeArithmetic(op string, x, y *big.Int) Value {
	switch {
	case op == "+":
		x.Add(x, y)
	case op == "-":
		x.Sub(x, y)
	case op == "*":
		x.Mul(x, y)
	case op == "**" && y.Int64() > 64:
		panic(unsupported("so large a number"))
	case op == "**":
		x.Exp(x, y, nil)
	case y.Sign() == 0:
		panic(invalid())
	default:
		quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
		if rest.Sign() == -y.Sign() {
			quotient.Sub(quotient, big.NewInt(1))
			rest.Add(rest, y)
		}
		x = quotient
		if op == "%" {
			x = rest
		}
	}
	if !x.IsInt64() {
		panic(unsupported("so large a number"))
	}
	return Of(x.Int64())
}

func floatArithmetic(op string, x, y float64) float64 {
	switch {
	case op == "+":
		return x + y
	case op == "-":
		return x - y
	case op == "*":
		return x * y
	case op == "**":
		return exactPower(x, y)
	case y == 0:
		panic(invalid())
	case op == "/":
		return x / y
	}
	// As CPython's float_divmod, the quotient comes from the exact remainder.
	rest := math.Mod(x, y)
	quotient := (x - rest) / y
	if rest != 0 && rest < 0 != (y < 0) {
		rest, quotient = rest+y, quotient-1
	}
	if op == "%" {
		return math.Copysign(rest, y)
	}
	if quotient == 0 {
		return math.Copysign(0, x/y)
	}
	return math.Ceil(quotient - 0.5)
}

// exactPower answers only where the result has no rounding, in which Go's library and C's may differ.
func exactPower(x, y float64) float64 {
	if y == math.Trunc(y) && math.Abs(y) <= 64 && x != 0 {
		power := big.NewRat(1, 1)
		for range int(math.Abs(y)) {
			power.Mul(power, new(big.Rat).SetFloat64(x))
		}
		if y < 0 {
			power.Inv(power)
		}
		if f, exact := power.Float64(); exact {
			return f
		}
	}
	panic(unsupported("a power that is rounded"))
}

func finite(f float64) Value {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		panic(unsupported("so large a number"))
	}
	return Of(f)
}

func truncate(f float64) Value {
	if !(math.Abs(f) < 1<<62) {
		panic(unsupported("so large a number"))
	}
	return Of(int64(f))
}
