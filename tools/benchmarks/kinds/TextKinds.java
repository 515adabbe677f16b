import java.util.Locale;
import java.util.regex.Pattern;

/** Strings in both of their forms, builders, formatting and regular expressions. */
class TextKinds extends Group {
    void define() {
        scans("latin1-short", Samples.text(Samples.LATIN1, Samples.SHORT));
        scans("latin1-long", Samples.text(Samples.LATIN1, Samples.LONG));
        scans("utf16-short", Samples.text(Samples.UTF16, Samples.SHORT));
        scans("utf16-long", Samples.text(Samples.UTF16, Samples.LONG));
        String narrow = Samples.text(Samples.LATIN1, 1000), wide = Samples.text(Samples.UTF16, 1000);
        edits("latin1", narrow);
        edits("utf16", wide);
        String widened = narrow + "\u03c9";
        kind("compareTo-mixed", round -> narrow.compareTo(widened));
        kind("indexOf-latin1-in-utf16", round -> wide.indexOf("hazy"));
        kind("intern-new", round -> ("name" + round).intern().length());
        kind("format", round -> Samples.glance(String.format(Locale.ROOT, "%5d %s %.2f", round, "item", round / 3.0)));
        kind("builder", round -> {
            StringBuilder out = new StringBuilder();
            for (int i = 0; i < 100; i++)
                out.append("item ").append(i).append(',');
            return Samples.glance(out.toString());
        });
        Pattern pair = Pattern.compile("(\\w+) (a\\w*)");
        kind("regex-find", round -> pair.matcher(narrow).results().count());
        kind("regex-compile", round -> Pattern.compile("([a-z]+)@(\\w+)\\.(com|org)").matcher("").groupCount());
    }

    void scans(String form, String text) {
        char[] chars = text.toCharArray();
        String same = new String(chars), later = text + "z", interned = new String(chars).intern();
        kind("compareTo-" + form, round -> text.compareTo(later));
        kind("equals-" + form, round -> text.equals(same) ? 1 : 0);
        kind("indexOf-char-" + form, round -> later.indexOf('z'));
        String ending = later.substring(later.length() - 14);
        kind("indexOf-string-" + form, round -> later.indexOf(ending));
        kind("new-and-hashCode-" + form, round -> new String(chars).hashCode());
        kind("intern-again-" + form, round -> interned.intern().length());
        kind("intern-copy-" + form, round -> same.intern().length());
    }

    void edits(String form, String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        kind("toUpperCase-" + form, round -> Samples.glance(text.toUpperCase(Locale.ROOT)));
        kind("equalsIgnoreCase-" + form, round -> text.equalsIgnoreCase(upper) ? 1 : 0);
        kind("split-" + form, round -> text.split(" ").length);
        kind("replace-" + form, round -> Samples.glance(text.replace("a", "<a>")));
        kind("substring-" + form, round -> Samples.glance(text.substring(100, 900)));
        kind("concat-" + form, round -> Samples.glance(text + '\u03c9' + "and more"));
        kind("toCharArray-" + form, round -> text.toCharArray()[500]);
        kind("lastIndexOf-" + form, round -> text.lastIndexOf('z'));
    }
}
