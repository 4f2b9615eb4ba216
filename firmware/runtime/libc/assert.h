/* As the standard says, each inclusion looks at NDEBUG again. A failed assertion fails the run. */
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
_Noreturn void assertion_failed(void);
#define assert(condition) ((condition) ? (void)0 : assertion_failed())
#endif

#define static_assert _Static_assert
