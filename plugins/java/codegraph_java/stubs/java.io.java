package java.io;

@Complete interface Serializable {}
@Complete interface Closeable extends AutoCloseable { void close(); }
@Complete interface Flushable { void flush(); }
interface DataInput { int readInt(); long readLong(); boolean readBoolean(); String readUTF(); }
interface DataOutput {}
interface ObjectInput extends DataInput, AutoCloseable { Object readObject(); }
interface ObjectOutput extends DataOutput, AutoCloseable {}

class File implements Comparable<File>, Serializable {
    String getName(); String getPath(); String getAbsolutePath(); File getParentFile(); File getAbsoluteFile(); File[] listFiles(Object... a);
    java.nio.file.Path toPath(); java.net.URI toURI(); long length(); boolean exists(); boolean isFile(); boolean isDirectory();
}

class InputStream implements Closeable { int read(); int read(byte[] b); int read(byte[] b, int from, int n); byte[] readAllBytes(); }
class FileInputStream extends InputStream {} class ByteArrayInputStream extends InputStream {} class FilterInputStream extends InputStream {}
class BufferedInputStream extends FilterInputStream {} class DataInputStream extends FilterInputStream implements DataInput {}
class ObjectInputStream extends InputStream implements ObjectInput {}

class OutputStream implements Closeable, Flushable { void write(int b); void write(byte[] b); void write(byte[] b, int from, int n); }
class FileOutputStream extends OutputStream {} class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class FilterOutputStream extends OutputStream {} class BufferedOutputStream extends FilterOutputStream {}
class PrintStream extends FilterOutputStream implements Appendable {} class DataOutputStream extends FilterOutputStream implements DataOutput {}
class ObjectOutputStream extends OutputStream implements ObjectOutput {}

class Reader implements Closeable, Readable { int read(); int read(char[] c); int read(char[] c, int from, int n); }
class StringReader extends Reader {} class CharArrayReader extends Reader {} class InputStreamReader extends Reader {} class FileReader extends InputStreamReader {}
class BufferedReader extends Reader { String readLine(); java.util.stream.Stream<String> lines(); }

class Writer implements Appendable, Closeable, Flushable {
    void write(int c); void write(String s); void write(char[] c); void write(String s, int from, int n); void write(char[] c, int from, int n);
    Writer append(char c); Writer append(CharSequence s); Writer append(CharSequence s, int from, int to);
}
class StringWriter extends Writer {} class CharArrayWriter extends Writer {} class OutputStreamWriter extends Writer {} class FileWriter extends OutputStreamWriter {}
class BufferedWriter extends Writer {} class PrintWriter extends Writer {}

@Complete class IOException extends Exception {} class EOFException extends IOException {} class FileNotFoundException extends IOException {}
class UnsupportedEncodingException extends IOException {} class UncheckedIOException extends RuntimeException {}
