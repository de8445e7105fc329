// Calls the solution on each array of the input. All that can precede its macros does.
// It uses few of the library's templates, as those would take longer to compile than the solution.
#include <bits/stdc++.h>
using namespace std;

namespace coinsrow {

// Becomes whatever the function takes: a vector or a plain array, of any integer type.
struct Row {
    const char *text;  // such as [4,6,2,3]
    int count;

    template <class T> operator vector<T> &() {
        static vector<T> lent;
        vector<T>(count).swap(lent);  // of just that capacity, so that sanitizers see an overrun
        char *at = const_cast<char *>(text);
        for (int k = 0; k < count; k++) lent[k] = T(strtoll(at + 1, &at, 10));
        return lent;
    }
    template <class T> operator T *() {
        return operator vector<typename remove_const<T>::type> &().data();
    }
};

// Prints a number or a string, a container, a pair or a tuple, or else a struct of two fields.
// Of the overloads that fit a type, that of the highest rank is called.
template <int rank> struct Rank : Rank<rank - 1> {};
template <> struct Rank<0> {};
template <class T> void show(ostream &out, const T &value);

template <class T> auto show(ostream &out, const T &value, Rank<3>) ->
    enable_if_t<is_convertible<T, long long>::value || is_convertible<T, string>::value> {
    const bool is_text = is_convertible<T, string>::value || is_same<T, char>::value;
    const char *quote = is_text ? "\"" : "";
    out << quote << value << quote;
}
template <class T> auto show(ostream &out, const T &items, Rank<2>) -> decltype(void(items.end())) {
    out << '[';
    for (const typename T::value_type item : items) show(out, item), out << ' ';
    out << ']';
}
template <class T, size_t... k> void show_each(ostream &out, const T &items, index_sequence<k...>) {
    out << '[';
    (void)initializer_list<int>{(show(out, get<k>(items)), out << ' ', 0)...};
    out << ']';
}
template <class T, size_t size = tuple_size<T>::value>
void show(ostream &out, const T &items, Rank<1>) {
    show_each(out, items, make_index_sequence<size>());
}
template <class T> void show(ostream &out, const T &value, Rank<0>) {
    const auto &[first, second] = value;
    show(out, tie(first, second));
}
template <class T> void show(ostream &out, const T &value) { show(out, value, Rank<3>()); }

// A new object for one call. It may be too large for the stack.
template <class Owner> struct fresh {
    Owner *owner = new Owner();
    Owner *operator->() { return owner; }
    ~fresh() { delete owner; }
};

template <class Call> int serve(Call call) {
    string input;  // read first, as the solution may unsync the streams
    char piece[4096];
    while (size_t size = fread(piece, 1, sizeof piece, stdin)) input.append(piece, size);
    ofstream answers("answers");
    for (const char *line = input.c_str(); *line; line = strchr(line, '\n') + 1) {
        Row row{line, line[1] != ']'};
        for (const char *at = line; *at != '\n'; at++) row.count += *at == ',';
        show(answers << boolalpha, call(row, row.count));
        answers << endl;
    }
    return 0;
}

}  // namespace coinsrow

$declaration
#include "$file"

#undef int
int main() {
    return coinsrow::serve([](auto &coinsrow_row, auto coinsrow_count) { return $call; });
}
