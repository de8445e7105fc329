// Calls the solution on each array of the input. All that can precede its macros does.
#include <bits/stdc++.h>
using namespace std;

namespace coinsrow {

// Becomes whatever the function takes: a vector or a plain array, of any integer type.
struct Row {
    vector<long long> values;
    shared_ptr<void> lent;

    template <class T> operator vector<T> &() {
        auto copy = make_shared<vector<T>>(values.begin(), values.end());
        lent = copy;
        return *copy;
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

template <class Owner> unique_ptr<Owner> fresh() { return unique_ptr<Owner>(new Owner()); }

template <class Call> int serve(Call call) {
    vector<string> lines;  // read first, as the solution may unsync the streams
    for (string line; getline(cin, line);) lines.push_back(line);
    ofstream answers("answers");
    for (const string &line : lines) {
        Row row;
        istringstream text(line);
        for (long long value; text.ignore() >> value;) row.values.push_back(value);
        show(answers << boolalpha, call(row, int(row.values.size())));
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
