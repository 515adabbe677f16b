import java.util.stream.Stream;

/** Throwing, and looking at the stack. Each kind works under twenty frames of its own. */
class ExceptionKinds extends Group {
    static long under(int frames, Work work, int round) throws Throwable {
        return frames == 0 ? work.run(round) : under(frames - 1, work, round);
    }

    void deep(String name, Work work) {
        kind(name, round -> {
            try {
                return under(20, work, round);
            } catch (RuntimeException e) {
                return -1;
            }
        });
    }

    void define() {
        RuntimeException ready = new IllegalStateException();
        int[] empty = {};
        Object[] things = {null, "text"};
        deep("throw-new", round -> { throw new IllegalStateException("no"); });
        deep("throw-again", round -> { throw ready; });
        deep("bad-index", round -> empty[round]);
        deep("bad-cast", round -> (Integer) things[1]);
        deep("null", round -> things[0].hashCode());
        deep("null-message", round -> {
            try {
                return things[0].hashCode();
            } catch (NullPointerException e) {
                return String.valueOf(e.getMessage()).isEmpty() ? 0 : 1; // A compiler may leave it out.
            }
        });
        deep("parseInt", round -> Integer.parseInt("x"));
        deep("getStackTrace", round -> new Throwable().getStackTrace()[1].getMethodName().length());
        deep("Thread-getStackTrace", round -> Thread.currentThread().getStackTrace()[2].getMethodName().length());
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        deep("StackWalker-caller", round -> walker.getCallerClass().getName().length());
        deep("StackWalker-count", round -> walker.walk(Stream::count) > 20 ? 1 : 0);
        deep("StackWalker-lines", round -> walker.walk(frames -> frames.limit(5).mapToInt(
            frame -> frame.getMethodName().length() + frame.getLineNumber()).sum()));
    }
}
