package coinsrow; // apart, so that a solution's own List or Array hides none of Java's

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

// Takes a class, a method and its number of parameters. Calls the method on each array of the
// input, or once if it is main. Reflection reaches private methods and inner classes too.
class CoinsrowHarness {
    public static void main(String[] names) throws Throwable {
        Method method = null;
        for (Method each : Class.forName(names[0]).getDeclaredMethods()) {
            int rows = 0, parameters = Integer.parseInt(names[2]);
            for (Class<?> type : each.getParameterTypes()) rows += isRow(type) ? 1 : 0;
            boolean fits = each.getName().equals(names[1]) && each.getParameterCount() == parameters;
            if (fits && (method == null || rows == 1)) method = each;
        }
        method.setAccessible(true);
        try {
            if (!names[1].equals("main")) serve(method);
            else if (method.getParameterCount() == 0) invoke(method);
            else invoke(method, (Object) Arrays.copyOfRange(names, 3, names.length));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    static void serve(Method method) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter answers = new PrintWriter(new FileWriter("answers"), true);
        for (String line; (line = input.readLine()) != null; ) {
            List<Object> arguments = new ArrayList<>();
            for (Parameter each : method.getParameters()) arguments.add(argument(each, line));
            answers.println(shown(invoke(method, arguments.toArray())));
        }
    }

    // The row or its length, as the parameter's type asks.
    static Object argument(Parameter parameter, String line) {
        Class<?> type = parameter.getType();
        boolean isLong = parameter.getParameterizedType().getTypeName().matches(".*[lL]ong.*");
        StringTokenizer values = new StringTokenizer(line, "[,]");
        if (!isRow(type)) return number(values.countTokens(), isLong);
        List<Object> row = type == Vector.class ? new Vector<>() : new ArrayList<>();
        while (values.hasMoreTokens()) row.add(number(Long.parseLong(values.nextToken()), isLong));
        if (!type.isArray()) return row;
        Object array = Array.newInstance(type.getComponentType(), row.size());
        for (int i = 0; i < row.size(); i++) Array.set(array, i, row.get(i));
        return array;
    }

    static Object invoke(Method method, Object... arguments) throws Exception {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return method.invoke(isStatic ? null : fresh(method.getDeclaringClass()), arguments);
    }

    // An object such as a Pair or a record stands for its fields, in their order.
    static String shown(Object value) throws Exception {
        if (value == null) return "null";
        if (value instanceof CharSequence || value instanceof Character) return "\"" + value + "\"";
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(item);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            Collections.addAll(items, entry.getKey(), entry.getValue());
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
        } else if (value instanceof Enum || value.getClass().getClassLoader() == null) {
            return value.toString(); // a number, or another of Java's own
        } else {
            for (Field field : value.getClass().getDeclaredFields()) {
                field.setAccessible(true);
                boolean isOwn = !field.isSynthetic() && !Modifier.isStatic(field.getModifiers());
                if (isOwn) items.add(field.get(value));
            }
        }
        StringJoiner text = new StringJoiner(",", "[", "]");
        for (Object item : items) text.add(shown(item));
        return text.toString();
    }

    static boolean isRow(Class<?> type) {
        return type.isArray() || Iterable.class.isAssignableFrom(type);
    }

    static Object number(long value, boolean isLong) {
        return isLong ? (Object) value : (Object) Math.toIntExact(value);
    }

    static Object fresh(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> make =
            isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        make.setAccessible(true);
        return isInner ? make.newInstance(fresh(outer)) : make.newInstance();
    }
}
