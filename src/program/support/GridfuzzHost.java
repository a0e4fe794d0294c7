import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps the JVM warm: runs a program once for each byte on standard input, with its classes loaded
 * afresh so that no static field survives. Arguments: class folder, main class, input file.
 */
public final class GridfuzzHost {
    private static final byte[] END_OF_RUN = "\0gridfuzz-end\0".getBytes(StandardCharsets.US_ASCII);
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    private static volatile int status;
    private static volatile boolean hasExited;

    private GridfuzzHost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        InputStream commands = System.in;
        ThreadGroup threads = new ThreadGroup("program") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                thrown.printStackTrace();
            }
        };
        for (endRun(); commands.read() >= 0; endRun()) {
            status = 0;
            hasExited = false;
            try (InputStream input = new FileInputStream(arguments[2])) {
                System.setIn(new BufferedInputStream(input));
                System.setOut(new PrintStream(new BufferedOutputStream(new Outlet(STDOUT), 128), true));
                System.setErr(new PrintStream(new Outlet(STDERR), true));
                new Thread(threads, () -> run(Paths.get(arguments[0]), arguments[1]), "main").start();
                for (Thread[] live = new Thread[1]; threads.enumerate(live) > 0; ) {
                    live[0].join();
                }
            }
        }
    }

    /** Stands in for {@code System.exit}. Whatever the program prints after it is dropped. */
    public static void exit(int code) {
        if (!hasExited) {
            status = code;
            hasExited = true;
        }
        throw new Error("System.exit");
    }

    private static void run(Path folder, String mainClass) {
        try {
            Method main = new FreshLoader(folder).loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | Error thrown) {
            if (!hasExited) {
                (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
                status = 1;
            }
        }
    }

    private static void endRun() throws IOException {
        STDOUT.write(ByteBuffer.allocate(END_OF_RUN.length + 1).put(END_OF_RUN).put((byte) status).array());
    }

    /** One run's view of a real stream, which the program may close without harm to the next. */
    private static final class Outlet extends OutputStream {
        private final OutputStream real;

        Outlet(OutputStream real) {
            this.real = real;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (!hasExited) {
                real.write(bytes, start, length);
            }
        }
    }

    private static final class FreshLoader extends ClassLoader {
        private final Path folder;

        FreshLoader(Path folder) {
            super(getSystemClassLoader().getParent());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(GridfuzzHost.class.getName())) {
                return GridfuzzHost.class;
            }
            try {
                if (!CLASSES.containsKey(name)) {
                    Path file = folder.resolve(name.replace('.', '/') + ".class");
                    CLASSES.put(name, withoutSystemExit(Files.readAllBytes(file)));
                }
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
            return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
        }
    }

    /** Points a class file's references to {@code System.exit} at this class, added to its pool. */
    private static byte[] withoutSystemExit(byte[] file) throws IOException {
        final int utf8Tag = 1, longTag = 5, doubleTag = 6, classTag = 7, methodTag = 10;
        final int[] sizeByTag = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int entry = 1; entry < count; entry++) {
            int tag = file[end];
            starts[entry] = end;
            end += 1 + sizeByTag[tag] + (tag == utf8Tag ? bytes.getChar(end + 1) : 0);
            entry += tag == longTag || tag == doubleTag ? 1 : 0;
        }
        for (int start : starts) {
            if (file[start] == methodTag
                    && nameOf(bytes, starts, start + 1).equals("java/lang/System")
                    && nameOf(bytes, starts, start + 3).equals("exit")) {
                bytes.putChar(start + 1, (char) count);
            }
        }
        bytes.putChar(8, (char) (count + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(file, 0, end);
        out.writeByte(classTag);
        out.writeShort(count + 1);
        out.writeByte(utf8Tag);
        out.writeUTF(GridfuzzHost.class.getName());
        out.write(file, end, file.length - end);
        return patched.toByteArray();
    }

    /** The name of the class, or of the member, whose pool index is stored at {@code offset}. */
    private static String nameOf(ByteBuffer bytes, int[] starts, int offset) {
        int text = starts[bytes.getChar(starts[bytes.getChar(offset)] + 1)];
        return new String(bytes.array(), text + 3, bytes.getChar(text + 1), StandardCharsets.ISO_8859_1);
    }
}
