# A hand-written lexer, which converts up to eight digits at once by SWAR (SIMD within a register).
#
# It reads numbers for as long as the text is plain, and stops before anything else. A plain number
# has up to 19 digits, and perhaps a sign, a point, an exponent and quotes around it. A plain gap is
# one that _text/scanner.py accepts whatever the numbers beside it are. That module gives the same
# result on such text, and it alone explains what is wrong.
#
# Needs: ASCII text that ends in a NUL, and room for one number for every two characters.
# Overflow: 19 digits are below 10**19 < 2**64, and the sign goes into a carry beside the 64 bits.
# A longer run of digits may wrap its unsigned sum, but is then rejected for its length.
# Cost: one pass, O(characters), with no allocation.

from libc.stdint cimport int16_t, int64_t, uint64_t

from coinsrow._numeric.cpu cimport cr_load_word, cr_lowest_bit


# These equal the kinds in _text/scanner.py.
cdef enum:
    NEW_LINE, TIGHT_COMMA, SPACE, COMMA, TAB, SEMICOLON, UNUSUAL


cdef enum:
    MOST_DIGITS = 19  # floor(log10(2**64)), and just what numpy.savetxt writes
    # Doubles end at 5e-324. With as many places again, an exponent still fits 16 bits.
    MOST_EXPONENT = 400


# A number is (low + carry * 2**64) * 10**exponent, where low is its entry in Reading.lows.
cdef struct DecimalPart:
    int16_t carry, exponent


cdef struct Reading:
    const char* at  # just after the last number
    const char* token  # where that number starts
    Py_ssize_t line  # that number's
    int gap  # the kind of gap before it
    char bracket  # the innermost that is open, or NUL
    bint whole_numbers  # stop at a fraction
    bint in_quote  # stop at a quote or a line end, either of which closes it
    bint careful  # stop at what may be a decimal mark, a thousands mark or an empty cell
    const char* indent  # if careful, the delimiters that must start each line
    bint seeks_lone  # stop at a lone number in parentheses, since (5) may mean -5
    Py_ssize_t count, line_count
    bint needs_scaling  # some number has a carry or an exponent
    int64_t* lows  # out: `count` entries, like `scales`
    DecimalPart* scales
    int64_t* starts  # out: the index of each number that starts a line; `line_count` entries
    int64_t* lines  # out: which line that is


cdef inline bint is_digit(char character) noexcept nogil:
    return <unsigned char>(character - c"0") < 10


cdef inline uint64_t eight_digits(uint64_t digits) noexcept nogil:
    """Join neighbouring digits, then pairs, then fours. The first byte is the highest digit.

    Each mask keeps every other lane. No lane carries, as 99 < 2**8, 9999 < 2**16 and 10**8 < 2**32.
    """
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFULL
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFFULL
    return (digits * 10000 + (digits >> 32)) & 0xFFFFFFFFULL


cdef inline const char* more_digits(const char* at, uint64_t* digits) noexcept nogil:
    """Append the digits at `at`, and return where they stop. The text ends in a NUL."""
    while is_digit(at[0]):
        digits[0] = digits[0] * 10 + <uint64_t>(at[0] - c"0")
        at += 1
    return at


cdef inline const char* read_digits(const char* at, const char* end, uint64_t* out) noexcept nogil:
    """The digits at `at` as an integer, and where they stop."""
    cdef uint64_t word, others, each_byte = 0x0101010101010101ULL
    cdef int count
    out[0] = 0
    if end - at >= 8:
        # A digit's byte becomes 0 to 9. Any other becomes 10 to 127, and the sum sets its top bit.
        word = cr_load_word(at) ^ (each_byte * c"0")
        others = (word + each_byte * (128 - 10)) & (each_byte * 128)
        count = cr_lowest_bit(others) // 8 if others else 8
        if count:
            out[0] = eight_digits(word << (64 - 8 * count))
        at += count
    return more_digits(at, out)


cdef inline const char* read_decimals(
    const char* at, Py_ssize_t length, uint64_t* digits, int* exponent
) noexcept nogil:
    """The point and exponent after `length` digits. Returns where they stop, or NULL."""
    cdef const char* start = at + 1
    cdef uint64_t power = 0
    cdef Py_ssize_t places = 0
    cdef bint negative
    if at[0] == c".":
        at = start
        if digits[0] == 0:
            while at[0] == c"0":
                at += 1
            length = start - at  # leading zeros take no room
        at = more_digits(at, digits)
        places = at - start
        if length + places > MOST_DIGITS or places > MOST_EXPONENT:
            return NULL
    exponent[0] = -<int>places
    if at[0] == c"e" or at[0] == c"E":
        negative = at[1] == c"-"
        start = at + 1 + (negative or at[1] == c"+")
        at = more_digits(start, &power)
        if not 0 < at - start <= 3 or power > MOST_EXPONENT:
            return NULL
        exponent[0] += -<int>power if negative else <int>power
    while exponent[0] < 0 and digits[0] % 10 == 0:
        digits[0] //= 10
        exponent[0] += 1
    return at


cdef inline bint is_padded(const char* start, const char* stop) noexcept nogil:
    return start[0] == c"0" and stop - start > 1


cdef inline bint is_quote(char character) noexcept nogil:
    return character in b"\"'`"


cdef inline int64_t with_sign(uint64_t digits, uint64_t negative) noexcept nogil:
    return <int64_t>((digits ^ (0 - negative)) + negative)


cdef inline bint ends_number(const char* at, const char* end) noexcept nogil:
    return at[0] in b" \n,\t;])}" or at == end


cdef inline const char* read_number(
    const char* at, const char* end, int gap, Reading* state
) noexcept nogil:
    """Store it in the next place, and return where it stops; or NULL, if it is not plain."""
    cdef bint quoted = is_quote(at[0]) and not state.in_quote
    if quoted:
        at += 1
    cdef uint64_t digits, negative = at[0] == c"-"
    cdef const char* start = at + (negative | (at[0] == c"+"))
    cdef int exponent = 0
    at = read_digits(start, end, &digits)
    if not 0 < at - start <= MOST_DIGITS:
        return NULL
    if is_padded(start, at) and state.careful and gap != NEW_LINE:
        if gap == TIGHT_COMMA or at - start == 3:  # as in 1,05 or 1 000
            return NULL
    if quoted or not ends_number(at, end):
        at = read_decimals(at, at - start, &digits, &exponent)
        if at == NULL or (exponent < 0 and state.whole_numbers) or (quoted and not is_quote(at[0])):
            return NULL
        at += quoted
        if not ends_number(at, end):
            return NULL
    cdef int64_t low = with_sign(digits, negative)
    cdef int carry = (low < 0) - <int>negative if digits >> 63 else 0
    state.lows[state.count], state.scales[state.count] = low, DecimalPart(carry, exponent)
    state.needs_scaling |= exponent | carry
    return at


cdef inline void read_spaced_integers(Reading* state, const char* end) noexcept nogil:
    """A faster loop for the commonest large input: integers with one space between them."""
    cdef const char* start
    cdef const char* stop
    cdef uint64_t digits, negative
    while state.at[0] == c" ":
        negative = state.at[1] == c"-"
        start = state.at + 1 + negative
        stop = read_digits(start, end, &digits)
        if stop[0] != c" " or not 0 < stop - start < MOST_DIGITS or is_padded(start, stop):
            return
        state.lows[state.count] = with_sign(digits, negative)
        state.scales[state.count] = DecimalPart(0, 0)
        state.at, state.token = stop, state.at + 1
        state.count += 1


cdef inline int read_bare_gap(
    const char** cursor, const Reading* state, Py_ssize_t* line
) noexcept nogil:
    """The kind of a gap outside brackets."""
    cdef const char* start = cursor[0]
    cdef const char* at = start
    cdef const char* due = NULL  # after a line end, the part of the indent that is yet to come
    cdef Py_ssize_t marks = 0, tabs = 0
    cdef bint empty_quotes = False, is_shifted = False
    cdef int gap = SPACE
    while True:
        if at[0] == c"\n":
            line[0] += 1
            due, is_shifted = state.indent, False
        elif at[0] in b",;":
            marks += 1
            gap = COMMA if at[0] == c"," else SEMICOLON
        elif at[0] == c"\t":
            tabs += 1
        elif at[0] == c'"' and at[1] == c'"':
            empty_quotes = True
            at += 1
        elif at[0] != c" ":
            break
        if due != NULL and at[0] in b",;\t":
            is_shifted |= at[0] != due[0]
            due += not is_shifted
        at += 1
    cursor[0] = at
    if due != NULL:  # empty cells may pad a line, but a lone "" is a missing value
        if (empty_quotes and not marks) or (state.careful and (is_shifted or due[0])):
            return UNUSUAL
        return NEW_LINE
    if at == start or marks > 1 or empty_quotes or (tabs > 1 and state.careful):
        return UNUSUAL
    if gap == COMMA and at - start == 1:
        return TIGHT_COMMA
    return TAB if tabs and not marks else gap


cdef inline const char* skip_separator(const char* at, Py_ssize_t* line) noexcept nogil:
    """White space, with at most one comma or semicolon in it."""
    cdef bint marked = False
    while at[0] in b" \n\t" or (at[0] in b",;" and not marked):
        marked |= at[0] in b",;"
        line[0] += at[0] == c"\n"
        at += 1
    return at


cdef inline int read_enclosed_gap(
    const char** cursor, const Reading* state, Py_ssize_t* line, Py_ssize_t* opened
) noexcept nogil:
    """In brackets every gap is a SPACE, except one that closes an array and opens the next."""
    cdef const char* start = cursor[0]
    cursor[0] = skip_separator(start, line)
    cdef char closer = cursor[0][0]
    if closer not in b"])}":
        return UNUSUAL if cursor[0] == start else SPACE
    if state.bracket != (c"[" if closer == c"]" else c"{" if closer == c"}" else c"("):
        return UNUSUAL
    # The first array also holds at least one number that was read before this run.
    cdef Py_ssize_t first = state.starts[state.line_count - 1] if state.line_count else -1
    if closer == c")" and state.seeks_lone and state.count - first == 1:
        return UNUSUAL
    cursor[0] = skip_separator(cursor[0] + 1, line)
    if cursor[0][0] != state.bracket:
        return UNUSUAL
    opened[0] = line[0]
    cursor[0] = skip_separator(cursor[0] + 1, line)
    return NEW_LINE


cdef inline bint may_join_digits(int gap, int before) noexcept nogil:
    """Whether the tighter of two gaps in a row may be inside a number, as in 1,5;2 or 1 200;5."""
    return gap != before and NEW_LINE < min(gap, before) <= SPACE


cdef inline Reading read_text(Reading state, const char* end) noexcept nogil:
    cdef const char* at
    cdef const char* stop
    cdef Py_ssize_t line, opened = 0
    cdef int gap
    while True:
        at, line = state.at, state.line
        if state.bracket:
            gap = read_enclosed_gap(&at, &state, &line, &opened)
        else:
            gap = read_bare_gap(&at, &state, &line)
        if gap == UNUSUAL or (state.in_quote and line != state.line):
            break
        if state.careful and not state.bracket and may_join_digits(gap, state.gap):
            break
        stop = read_number(at, end, gap, &state)
        if stop == NULL:
            break
        if gap == NEW_LINE:
            state.starts[state.line_count] = state.count
            state.lines[state.line_count] = opened if state.bracket else line
            state.line_count += 1
        state.at, state.token, state.line, state.gap = stop, at, line, gap
        state.count += 1
        if gap == SPACE:
            read_spaced_integers(&state, end)
    return state
