#include "udf/jvm.h"

#include <stdlib.h>

#include "java_side.h"

Text jvm_saxon_jar(void) {
  const char *path = getenv("SAXON_JAR");
  return text_of(path && path[0] ? path : JAVA_SAXON_JAR);
}

#ifndef JAVA_JAR

bool jvm_start(Error *error) {
  error_set(error, ERROR_UNSUPPORTED, (Span){0}, "this needs Java, and hivesh was built without");
  return error_hint(error, "install a JDK (Debian: default-jdk-headless, and libsaxonhe-java for "
                           "the xml_ functions), and run make again");
}

bool jvm_exchange(Arena *arena, Text request, Text *reply, Error *error) {
  return jvm_start(error);
}

bool jvm_carried_jar(Text *jar, Error *error) {
  return jvm_start(error);
}

#else

#include <dlfcn.h>
#include <fnmatch.h>
#include <jvmti.h>
#include <locale.h>
#include <pthread.h>

#include "base/interrupt.h"
#include "udf/java_home.h"

// A process can make one JVM, and only try once, so this is a global.
static struct {
  pthread_mutex_t lock;
  atomic_bool running;
  Error failure;
  JavaVM *machine;
  jclass bridge;
  jmethodID call;
  pthread_key_t attachment; // detaches a thread when it ends
} jvm = {PTHREAD_MUTEX_INITIALIZER};

bool jvm_carried_jar(Text *jar, Error *error) {
  *jar = TEXT(JAVA_JAR);
  return true;
}

static jboolean JNICALL native_interrupt_requested(JNIEnv *env, jclass bridge) {
  return interrupt_requested();
}

// Asked for only now, as the tool interface can slow a JVM down.
static void JNICALL native_throw_in(JNIEnv *env, jclass bridge, jobject thread, jobject cause) {
  jvmtiEnv *tools = NULL;
  if ((*jvm.machine)->GetEnv(jvm.machine, (void **)&tools, JVMTI_VERSION_1_0) != JNI_OK) return;
  (*tools)->AddCapabilities(tools, &(jvmtiCapabilities){.can_signal_thread = 1});
  (*tools)->StopThread(tools, thread, cause);
  (*tools)->DisposeEnvironment(tools);
}

static jbyteArray new_bytes(JNIEnv *env, Text text) {
  jbyteArray bytes = (*env)->NewByteArray(env, (jsize)text.length);
  if (bytes) (*env)->SetByteArrayRegion(env, bytes, 0, (jsize)text.length, (jbyte *)text.bytes);
  return bytes;
}

static jclass load_bridge(JNIEnv *env) {
  Text code = TEXT(JAVA_LOADER);
  jclass base = (*env)->FindClass(env, "java/lang/ClassLoader");
  jobject system = (*env)->CallStaticObjectMethod(
      env, base,
      (*env)->GetStaticMethodID(env, base, "getSystemClassLoader", "()Ljava/lang/ClassLoader;"));
  if ((*env)->ExceptionCheck(env)) return NULL;
  jclass loader = (*env)->DefineClass(env, "hivesh/Loader", system, (const jbyte *)code.bytes,
                                      (jsize)code.length);
  if (!loader) return NULL;
  jmethodID load = (*env)->GetStaticMethodID(env, loader, "loadBridge", "([B)Ljava/lang/Class;");
  jclass bridge = (*env)->CallStaticObjectMethod(env, loader, load, new_bytes(env, TEXT(JAVA_JAR)));
  return (*env)->ExceptionCheck(env) ? NULL : (*env)->NewGlobalRef(env, bridge);
}

static bool start_bridge(JNIEnv *env) {
  static const JNINativeMethod natives[] = {
      {"interruptRequested", "()Z", (void *)native_interrupt_requested},
      {"throwIn", "(Ljava/lang/Thread;Ljava/lang/Throwable;)V", (void *)native_throw_in},
  };
  jvm.bridge = load_bridge(env);
  if (!jvm.bridge || (*env)->RegisterNatives(env, jvm.bridge, natives, COUNT_OF(natives)))
    return false;
  jvm.call = (*env)->GetStaticMethodID(env, jvm.bridge, "call", "([B)[B");
  (*env)->CallStaticVoidMethod(env, jvm.bridge,
                               (*env)->GetStaticMethodID(env, jvm.bridge, "start", "()V"));
  return !(*env)->ExceptionCheck(env);
}

static void detach(void *machine) {
  (*(JavaVM *)machine)->DetachCurrentThread(machine);
}

typedef jint CreateMachine(JavaVM **machine, void **env, void *arguments);

// A JVM switches the process to the user's locale, on which our results must not depend. It also
// takes the encoding of file names from that locale, and ours are UTF-8.
static bool create_keeping_locale(CreateMachine *create, JNIEnv **env, JavaVMInitArgs *arguments) {
  char *name = strdup(setlocale(LC_ALL, NULL));
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t before = uselocale(utf8);
  bool created = create(&jvm.machine, (void **)env, arguments) == JNI_OK;
  uselocale(before);
  if (utf8) freelocale(utf8);
  (void)setlocale(LC_ALL, name);
  free(name);
  return created;
}

// A JVM that is given two collectors ends the process.
static bool user_names_collector(void) {
  static const char *const variables[] = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"};
  for (size_t i = 0; i < COUNT_OF(variables); i++) {
    const char *options = getenv(variables[i]);
    if (options && fnmatch("*-XX:+Use*GC*", options, 0) == 0) return true;
  }
  return false;
}

static bool create_machine(CreateMachine *create) {
  JavaVMOption options[] = {
      {"-Xrs"},   // leaves Ctrl-C to the shell
      {"-Xss8m"}, // which also bounds the main thread's stack from now on
      {"-Xmn32m"},
      {"-XX:-UsePerfData"},
      {"-XX:+DisplayVMOutputToStderr"},
      {"-XX:-OmitStackTraceInFastThrow"}, // or a frequent exception loses its message
      {"-Djava.class.path=/dev/null"},    // or classes would be loaded from the working folder
      {"-Dfile.encoding=UTF-8"},
      {"--add-opens=java.base/java.lang=ALL-UNNAMED"}, // as Hive does; Java 8 ignores these
      {"--add-opens=java.base/java.util=ALL-UNNAMED"},
      {"-XX:+UseSerialGC"}, // last, to be left out; others take four times the memory over a scan
  };
  JavaVMInitArgs arguments = {JNI_VERSION_1_8, (jint)COUNT_OF(options) - user_names_collector(),
                              options, .ignoreUnrecognized = true};
  JNIEnv *env = NULL;
  if (!create_keeping_locale(create, &env, &arguments)) return false;
  pthread_key_create(&jvm.attachment, detach);
  pthread_setspecific(jvm.attachment, jvm.machine);
  return start_bridge(env);
}

static bool load_machine(Error *error) {
  Buffer path = {0};
  bool running = false;
  if (java_home_find_library(&path, error)) {
    void *library = dlopen(buffer_string(&path), RTLD_NOW | RTLD_GLOBAL);
    CreateMachine *create = library ? (CreateMachine *)dlsym(library, "JNI_CreateJavaVM") : NULL;
    running = create && create_machine(create);
    if (!running) {
      error_set(error, ERROR_UNSUPPORTED, (Span){0}, "Java did not start: %s",
                create ? buffer_string(&path) : dlerror());
      error_hint(error, "set JAVA_HOME to a Java of version 8 or later, and start hivesh again");
    }
    if (create) jvm.failure = *error;
  }
  buffer_free(&path);
  return running;
}

bool jvm_start(Error *error) {
  if (LIKELY(jvm.running)) return true;
  pthread_mutex_lock(&jvm.lock);
  if (jvm.failure.code)
    *error = jvm.failure;
  else if (!jvm.running)
    jvm.running = load_machine(error);
  pthread_mutex_unlock(&jvm.lock);
  return jvm.running;
}

static JNIEnv *attach(void) {
  JNIEnv *env = NULL;
  if (LIKELY((*jvm.machine)->GetEnv(jvm.machine, (void **)&env, JNI_VERSION_1_8) == JNI_OK))
    return env;
  if ((*jvm.machine)->AttachCurrentThreadAsDaemon(jvm.machine, (void **)&env, NULL)) return NULL;
  pthread_setspecific(jvm.attachment, jvm.machine);
  return env;
}

// Bridge.call answers for whatever is thrown, so an exception here means that it could not.
static jbyteArray call_bridge(JNIEnv *env, Text request) {
  jbyteArray sent = new_bytes(env, request);
  jbyteArray received =
      sent ? (*env)->CallStaticObjectMethod(env, jvm.bridge, jvm.call, sent) : NULL;
  if (UNLIKELY((*env)->ExceptionCheck(env))) {
    (*env)->ExceptionClear(env);
    received = NULL;
  }
  (*env)->DeleteLocalRef(env, sent);
  return received;
}

bool jvm_exchange(Arena *arena, Text request, Text *reply, Error *error) {
  if (!jvm_start(error)) return false;
  JNIEnv *env = attach();
  jbyteArray received = env && request.length <= INT32_MAX ? call_bridge(env, request) : NULL;
  if (UNLIKELY(!received))
    return interrupt_check(error) &&
           error_set(error, ERROR_FETCH, (Span){0}, "Java has run out of memory");
  jsize length = (*env)->GetArrayLength(env, received);
  char *bytes = arena_allocate(arena, (size_t)length);
  (*env)->GetByteArrayRegion(env, received, 0, length, (jbyte *)bytes);
  (*env)->DeleteLocalRef(env, received);
  *reply = (Text){bytes, (size_t)length};
  return true;
}

#endif
