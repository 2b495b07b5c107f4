import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a Java program once for each line of input, so that Java starts only once.
 *
 * Its arguments are the folder of the classes, the main class, and the arguments for javac.
 * A line of input has three fields in Base64: what to type, the program's arguments, and a word if
 * its source has changed. A line of output has the exit status, the output and the errors.
 */
public class Id3refRerun {
    static final int MOST_BYTES = 1 << 20;

    /** A program that prints without end must be run by itself, where it can be stopped. */
    static class Capture extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (size() > MOST_BYTES) Runtime.getRuntime().halt(1);
            super.write(bytes, start, length);
        }
    }

    /** Gives one line to each read, as a keyboard does, so that two readers can share the input. */
    static class Keyboard extends ByteArrayInputStream {
        Keyboard(byte[] typed) {
            super(typed);
        }

        @Override
        public synchronized int read(byte[] bytes, int start, int length) {
            System.out.println(); // The Enter key ends the line of a prompt.
            int end = pos;
            while (end < count && buf[end] != '\n') end++;
            return super.read(bytes, start, Math.min(length, end - pos + 1));
        }

        @Override
        public synchronized int available() {
            return 0;
        }
    }

    public static void main(String[] setup) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] fields = line.split(" ", -1);
            Capture output = new Capture(), errors = new Capture();
            System.setIn(new Keyboard(Base64.getDecoder().decode(fields[0])));
            System.setOut(new PrintStream(output, true, "UTF-8"));
            System.setErr(new PrintStream(errors, true, "UTF-8"));
            boolean isBuilt = fields[2].isEmpty() || compile(setup);
            int status = isBuilt ? run(setup, text(fields[1])) : 1;
            replies.println(status + " " + encoded(output) + " " + encoded(errors));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Compiles the program again, and says whether that worked. */
    static boolean compile(String[] setup) {
        String[] options = Arrays.copyOfRange(setup, 2, setup.length);
        return javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, options) == 0;
    }

    /** Its classes are loaded afresh, so no static field keeps a value from the last run. */
    static int run(String[] setup, String arguments) throws Exception {
        URL[] classes = {Paths.get(setup[0]).toUri().toURL()};
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(classes, library)) {
            Method main = loader.loadClass(setup[1]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) (arguments.isEmpty() ? new String[0] : arguments.split("\n")));
            return 0;
        } catch (InvocationTargetException error) {
            StackTraceElement[] frames = error.getCause().getStackTrace();
            int theirs = 0;
            while (theirs < frames.length && !frames[theirs].getClassName().contains(".reflect.")) {
                theirs++;
            }
            error.getCause().setStackTrace(Arrays.copyOf(frames, theirs));
            error.getCause().printStackTrace();
            return 1;
        }
    }

    static String text(String field) {
        return new String(Base64.getDecoder().decode(field), StandardCharsets.UTF_8);
    }

    static String encoded(Capture capture) {
        return Base64.getEncoder().encodeToString(capture.toByteArray());
    }
}
