#include "interpreter/link/access.h"

struct AccessWatch access_watch;

void access_offer_switch(Thread *self, Access *access)
{
    HANDLE(object, access->object);
    access_watch.before_access(self, access);
    access->object = *object;
}

void access_report_field(Thread *self, Ref object, const Field *field, AccessKind kind, Ordering ordering)
{
    if (!accesses_are_announced())
        return;
    Access access = access_to_field(object, field, kind);
    access.ordering = ordering;
    access.value = access.old_value = access_peek(&access);
    access_report(self, &access);
}
