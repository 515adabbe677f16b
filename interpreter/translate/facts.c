/* facts.c - what the code so far shows about a reference, so that a test which must pass can be left out.
 * Facts last until their slot is written. At a label, where control may come from elsewhere, only those that held as
 * the method began are left. */
#include "interpreter/translate/translator.h"

Facts facts_of(const Translator *t, Operand value)
{
    return value.is_constant ? (Facts){0} : t->values[value.slot].facts;
}

Facts facts_about(const Class *class) { return (Facts){class->shape.id, .is_exact = true, .is_non_null = true}; }

Facts facts_in_common(Facts one, Facts other)
{
    bool is_same_class = one.class_id == other.class_id;
    return (Facts){is_same_class ? one.class_id : 0, .is_exact = is_same_class && one.is_exact && other.is_exact,
                   .is_non_null = one.is_non_null && other.is_non_null};
}

void learn_non_null(Translator *t, int slot) { t->values[slot].facts.is_non_null = true; }

void learn_instance(Translator *t, int slot, const Class *class)
{
    Facts *facts = &t->values[slot].facts;
    if (!facts->is_exact)
        *facts = (Facts){class->shape.id, .is_exact = class->access & ACC_FINAL && class->element == NULL,
                         .is_non_null = facts->is_non_null};
}

bool is_surely_instance(Facts facts, Class *class)
{
    return facts.class_id != 0 && class_is_subtype(class_with_id(facts.class_id), class);
}
