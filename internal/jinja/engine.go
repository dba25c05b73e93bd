// Package jinja renders templates as ansible-core 2.19 does. A value is exactly what Ansible gives, or else it is Unknown.
// It reads no file but through Options.Open, and runs no lookup.
package jinja

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

// The limits. A step is a node of a template, an item of a list, or bytesPerStep of text.
const (
	maxSteps      = 2_000_000
	maxTotalSteps = 50_000_000
	bytesPerStep  = 8
	maxDepth      = 500
)

// A limit is the panic that ends a whole evaluation.
type limit struct{ error }

// ErrSpent means that an Engine has taken all the steps that it may, and evaluates nothing more.
var ErrSpent = errors.New("following it takes more than the 50 million steps that caplint allows")

// Vars returns a variable as it was written, or Undefined.
type Vars func(name string) Value

// An Engine evaluates the templates of one repository within one budget. It is not safe for concurrent use.
type Engine struct {
	// steps counts for the outermost evaluation, and total for all.
	steps, total, depth int
	parsed              map[parseKey]parsed
}

type parseKey struct {
	text    string
	options syntax.Options
}

type parsed struct {
	body    []*syntax.Node
	failure *syntax.Error
}

// A Piece is a part of a template's output.
type Piece struct {
	Text string
	// Span is the template's text or tag that wrote it. From is where a variable's value stands, if one was used.
	Span, From xmlconf.Span
	// Literal is set where Text is the template's own, and Comment where it is that of a {# comment #}, which is not output.
	Literal, Comment bool
	// Needs is set where the text is unknown. Doubt is set where it is unknown whether the piece is written, or how often.
	Needs, Doubt string
}

// Options are those of Ansible's template module.
type Options struct {
	TrimBlocks, LStripBlocks bool
	// Open returns the template that an include or import names, or nil.
	Open func(name string) *xmlconf.Source
}

// HasTags reports whether Ansible takes a text for a template.
func HasTags(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "{#") ||
		strings.HasPrefix(text, "#jinja2:")
}

// Render returns what a template file writes. It fails on a syntax error, or past a limit.
func (e *Engine) Render(source *xmlconf.Source, vars Vars, options Options) (pieces []Piece, err error) {
	if !HasTags(source.Text) {
		return []Piece{{Text: source.Text, Span: xmlconf.Span{Source: source, End: len(source.Text)}, Literal: true}}, nil
	}
	r := e.newRun(vars)
	r.options = options
	err = e.bounded(func() {
		body, failure := r.parseFile(source)
		if failure != nil {
			line := xmlconf.Span{Source: source, Start: failure.Offset}.Position().Line
			panic(limit{fmt.Errorf("at line %d, %w", line, failure)})
		}
		r.source = source
		r.execute(body)
	})
	return r.out.pieces, err
}

// RenderValue is Render for a template that is a task's argument.
func (e *Engine) RenderValue(v Value, vars Vars) (pieces []Piece, err error) {
	r := e.newRun(vars)
	err = e.bounded(func() {
		r.source, r.within = v.At.Source, v.At
		if text, ok := v.Data.(Template); ok {
			r.executeText(string(text))
		} else {
			r.write(v, v.At)
		}
	})
	return r.out.pieces, err
}

// Evaluate returns the value with every Template in it rendered.
func (e *Engine) Evaluate(v Value, vars Vars) (result Value) {
	r := e.newRun(vars)
	if err := e.bounded(func() { result = r.final(r.bind(v)) }); err != nil {
		return Needing("a simpler expression: " + err.Error())
	}
	return result
}

// Variable returns what a template sees of a variable. It is for an Object to call.
func (e *Engine) Variable(name string, vars Vars) Value { return e.newRun(vars).variable(name) }

// Condition evaluates an expression that is written without braces, as a task's "when" is.
func (e *Engine) Condition(v Value, vars Vars) (holds bool, needs string) {
	if _, isTemplate := v.Data.(Template); isTemplate {
		v = e.Evaluate(v, vars)
	}
	if text, ok := v.Data.(string); ok {
		v = e.Evaluate(Of(Template("{{ true if ("+text+") else false }}")), vars)
	}
	return v.Data != nil && v.Data != any(false) && v.Data != any(int64(0)), v.Needs()
}

// Charge counts work that the caller does against the same budget, and returns ErrSpent once that is gone.
func (e *Engine) Charge(steps int) error {
	e.total += steps
	if e.total > maxTotalSteps {
		return ErrSpent
	}
	return nil
}

func (e *Engine) bounded(evaluate func()) (err error) {
	if e.depth > 0 {
		evaluate()
		return nil
	}
	e.steps = 0
	defer func() {
		switch r := recover().(type) {
		case nil:
		case limit:
			err = r.error
		default:
			panic(r)
		}
	}()
	evaluate()
	return nil
}

func (e *Engine) spend(steps int) {
	steps = min(steps, maxSteps+1)
	e.steps += steps
	if err := e.Charge(steps); err != nil {
		panic(limit{err})
	}
	if e.steps > maxSteps {
		panic(limit{errors.New("it takes more than 2 million steps, or 16 MB of text")})
	}
}

// spendText is called before a text of count times size bytes is made.
func (e *Engine) spendText(count, size int) {
	e.spend(int(min(float64(count)*float64(size)/bytesPerStep, maxSteps+1)))
}

// spendHandling pays for a long string that is passed on, which may then be hashed or compared.
func (e *Engine) spendHandling(v Value) {
	if text, ok := v.Data.(string); ok {
		e.spend(len(text) / 256)
	}
}

// enter counts one level of recursion, which the caller ends with a deferred leave.
func (e *Engine) enter() {
	if e.depth >= maxDepth {
		panic(limit{errors.New("it nests more than " + strconv.Itoa(maxDepth) + " levels deep")})
	}
	e.spend(1)
	e.depth++
}

func (e *Engine) leave() { e.depth-- }

func (e *Engine) parse(text string, options syntax.Options) ([]*syntax.Node, *syntax.Error) {
	e.spend(len(text) / 256)
	key := parseKey{text, options}
	p, ok := e.parsed[key]
	if !ok {
		if e.parsed == nil {
			e.parsed = map[parseKey]parsed{}
		}
		e.spend(100 + min(len(text), syntax.MaxBytes))
		p.body, p.failure = syntax.Parse(text, options)
		e.parsed[key] = p
	}
	return p.body, p.failure
}

// parseFile obeys a first line such as "#jinja2: lstrip_blocks: True".
func (r *run) parseFile(source *xmlconf.Source) ([]*syntax.Node, *syntax.Error) {
	options := syntax.Options{TrimBlocks: r.options.TrimBlocks, LStripBlocks: r.options.LStripBlocks}
	overrides, ok := strings.CutPrefix(source.Text, "#jinja2:")
	if !ok {
		return r.parse(source.Text, options)
	}
	overrides, _, _ = strings.Cut(overrides, "\n")
	for pair := range strings.SplitSeq(overrides, ",") {
		name, value, _ := strings.Cut(pair, ":")
		// Any string is true in Python, even "False".
		isSet := strings.TrimSpace(value) != "False"
		switch strings.TrimSpace(name) {
		case "trim_blocks":
			options.TrimBlocks = isSet
		case "lstrip_blocks":
			options.LStripBlocks = isSet
		default:
			return nil, &syntax.Error{Cause: "only trim_blocks and lstrip_blocks are supported after #jinja2:"}
		}
	}
	// A comment of the line's length takes its place, so that positions hold.
	length := len("#jinja2:") + len(overrides) + len("\n")
	return r.parse("{#"+strings.Repeat(" ", length-len("{#+#}"))+"+#}"+source.Text[min(length, len(source.Text)):], options)
}
