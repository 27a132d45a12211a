package sweeplab;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A class that implements T, which can be made again and again as if in a new JVM. */
final class Entry<T> {
    private static final int FRAMES_SHOWN = 3;

    private final Class<T> role;
    private final String name;
    private final Map<String, byte[]> files = new HashMap<>();
    private final PrintStream log = System.err;
    private final Properties properties = System.getProperties();
    private final Locale locale = Locale.getDefault();

    /** Reads a jar whose comment names the class. If the class is unfit, the JVM exits with the reason. */
    Entry(String jar, Class<T> role) throws IOException {
        this.role = role;
        try (ZipFile zip = new ZipFile(jar)) {
            name = zip.getComment();
            for (ZipEntry file : Collections.list(zip.entries())) {
                files.put(file.getName(), zip.getInputStream(file).readAllBytes());
            }
        }
        String flaw = flaw();
        if (flaw != null) {
            log.println("error: class " + name + " " + flaw);
            System.exit(1);
        }
    }

    /** Runs none of the entry's code: what that throws loses a game, not the run. */
    private String flaw() {
        try {
            Class<?> type = new Loader().loadClass(name);
            if (!role.isAssignableFrom(type)) {
                return "is no " + role.getName() + ": implement that interface";
            }
            if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
                return "cannot be made: declare it public, and not abstract";
            }
            type.getConstructor();
            return null;
        } catch (ClassNotFoundException e) {
            return "is missing: check the names of the class and its package";
        } catch (NoSuchMethodException e) {
            return "has no public constructor without arguments: add one";
        } catch (LinkageError | SecurityException e) {
            return "cannot be loaded (" + e + "): give its sources, or compile them again";
        }
    }

    /** Makes an instance with static state of its own, no input, and the log for its output. */
    T fresh() throws Throwable {
        System.setIn(InputStream.nullInputStream());
        System.setOut(newLog());
        System.setErr(newLog());
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        Thread.interrupted();
        try {
            return role.cast(new Loader().loadClass(name).getConstructor().newInstance());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** Returns a stream that the entry may close without closing the log. */
    private PrintStream newLog() {
        OutputStream borrowed = new BufferedOutputStream(log, 512) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        return new PrintStream(borrowed, true, StandardCharsets.UTF_8);
    }

    /** Logs what the entry threw, and returns it as one line with the entry's innermost calls. */
    String describe(Throwable thrown) {
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            return describe(thrown.getCause());
        }
        thrown.printStackTrace(log);
        StringBuilder line = new StringBuilder(String.format("%.200s", thrown));
        Arrays.stream(thrown.getStackTrace())
                .filter(frame -> files.containsKey(fileOf(frame.getClassName())))
                .limit(FRAMES_SHOWN)
                .forEach(frame -> line.append(" at ").append(frame));
        return line.toString().replaceAll("\\s+", " ");
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    /** Static fields belong to a class's loader, and are collected with it. */
    private final class Loader extends ClassLoader {
        Loader() {
            super(role.getClassLoader());
        }

        @Override
        protected Class<?> findClass(String className) throws ClassNotFoundException {
            byte[] code = files.get(fileOf(className));
            if (code == null) {
                throw new ClassNotFoundException(className);
            }
            return defineClass(className, code, 0, code.length);
        }
    }
}
