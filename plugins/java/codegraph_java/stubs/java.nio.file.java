package java.nio.file;

import java.io.*;
import java.util.List;
import java.util.stream.Stream;

interface Path extends Comparable<Path>, Iterable<Path> {
    Path resolve(Object other); Path relativize(Path other); Path normalize(); Path getParent(); Path getFileName(); Path toAbsolutePath();
    File toFile(); java.net.URI toUri(); static Path of(Object... a);
}
class Paths { static Path get(Object... a); }
class Files {
    static boolean exists(Object... a); static boolean isDirectory(Object... a); static boolean isRegularFile(Object... a); static long size(Path p);
    static String readString(Object... a); static byte[] readAllBytes(Path p); static List<String> readAllLines(Object... a);
    static Stream<String> lines(Object... a); static Stream<Path> list(Path p); static Stream<Path> walk(Object... a);
    static InputStream newInputStream(Object... a); static OutputStream newOutputStream(Object... a);
    static BufferedReader newBufferedReader(Object... a); static BufferedWriter newBufferedWriter(Object... a);
}
