// Calls the solution on each array of the input.
package main

import (
	coinsrowJSON "encoding/json"
	coinsrowFmt "fmt"
	coinsrowOS "os"
	coinsrowReflect "reflect"
)

// As Println shows it, but with text in quotes.
func coinsrowShown(value coinsrowReflect.Value) string {
	if value.IsValid() && value.CanInterface() {
		if named, ok := value.Interface().(coinsrowFmt.Stringer); ok { // such as a big.Int
			return named.String()
		}
	}
	var items []byte
	switch value.Kind() {
	case coinsrowReflect.String:
		return `"` + value.String() + `"`
	case coinsrowReflect.Pointer, coinsrowReflect.Interface:
		return coinsrowShown(value.Elem())
	case coinsrowReflect.Struct:
		for k := 0; k < value.NumField(); k++ {
			items = append(items, coinsrowShown(value.Field(k))+" "...)
		}
	case coinsrowReflect.Slice, coinsrowReflect.Array:
		for k := 0; k < value.Len(); k++ {
			items = append(items, coinsrowShown(value.Index(k))+" "...)
		}
	default:
		return coinsrowFmt.Sprint(value)
	}
	return "[" + string(items) + "]"
}

func coinsrowLine(results ...interface{}) string {
	if len(results) == 1 {
		return coinsrowShown(coinsrowReflect.ValueOf(results[0])) + "\n"
	}
	return coinsrowShown(coinsrowReflect.ValueOf(results)) + "\n"
}

func main() {
	coinsrowAnswers, _ := coinsrowOS.Create("answers")
	for coinsrowInput := coinsrowJSON.NewDecoder(coinsrowOS.Stdin); coinsrowInput.More(); {
		var coinsrowRow []$element
		if err := coinsrowInput.Decode(&coinsrowRow); err != nil {
			panic(err)
		}
		coinsrowCount := len(coinsrowRow)
		coinsrowRow = coinsrowRow[:coinsrowCount:coinsrowCount] // so that a slice past its end fails
		coinsrowAnswers.WriteString(coinsrowLine($call))
	}
}
