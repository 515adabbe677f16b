import java.util.LinkedHashMap;
import java.util.Map;

/** The kinds of one topic. A subclass is named in Kinds.GROUPS. */
abstract class Group {
    /**
     * One round of a kind, which should take between a tenth of a microsecond and a few milliseconds. Anything quicker
     * needs a loop of its own, or the call of this method is all that gets timed.
     */
    interface Work {
        /** Returns a number that depends on the work, and is the same on every VM for the first few rounds. */
        long run(int round) throws Throwable;
    }

    final Map<String, Work> kinds = new LinkedHashMap<>();

    /** Makes the inputs, which is not timed, and calls `kind` for each kind. */
    abstract void define() throws Throwable;

    /** The name is one word, such as "indexOf-utf16-long". */
    final void kind(String name, Work work) {
        if (!name.matches("\\S+") || kinds.put(name, work) != null)
            throw new IllegalArgumentException("'" + name + "' is used twice, or is not one word");
    }
}
