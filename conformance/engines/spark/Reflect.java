import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reaches Spark's private members, whose signatures differ between releases. */
final class Reflect {
  private Reflect() {}

  /** Calls the class's longest constructor with as many of the arguments as it takes. */
  static Object make(String name, Object... arguments) throws Exception {
    Constructor<?> longest = null;
    for (Constructor<?> constructor : Class.forName(name).getDeclaredConstructors()) {
      if (longest == null || constructor.getParameterCount() > longest.getParameterCount()) {
        longest = constructor;
      }
    }
    longest.setAccessible(true);
    return longest.newInstance(Arrays.copyOf(arguments, longest.getParameterCount()));
  }

  static Object call(Object target, String name, Object... arguments) throws Exception {
    for (Method method : methods(target, name)) {
      if (method.getParameterCount() == arguments.length
          && (arguments.length == 0 || method.getParameterTypes()[0].isInstance(arguments[0]))) {
        method.setAccessible(true);
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  /** Calls a method of a Scala object, in the releases that have the object. */
  static void callIfPresent(String object, String name, Object... arguments) throws Exception {
    if (Reflect.class.getResource(object.replace('.', '/') + ".class") != null) {
      call(Class.forName(object).getField("MODULE$").get(null), name, arguments);
    }
  }

  static boolean has(Object target, String method) {
    return !methods(target, method).isEmpty();
  }

  static Field field(Object target, String name) throws NoSuchFieldException {
    for (Field field : target.getClass().getDeclaredFields()) {
      if (isNamed(field.getName(), name)) {
        field.setAccessible(true);
        return field;
      }
    }
    throw new NoSuchFieldException(name);
  }

  private static List<Method> methods(Object target, String name) {
    List<Method> found = new ArrayList<>();
    for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (isNamed(method.getName(), name)) {
          found.add(method);
        }
      }
    }
    return found;
  }

  /** Scala puts the class's name before that of a private member which a closure uses. */
  private static boolean isNamed(String actual, String name) {
    return actual.equals(name) || actual.endsWith("$$" + name);
  }
}
