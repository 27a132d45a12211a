package sweeplab;

import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Finds the threads that an entry has left running, which only a new JVM is rid of. */
final class Threads {
    /** How long a pool's workers get to notice that their work is done. */
    private static final long SETTLING_NANOS = 500_000_000;
    private static final long POLLING_NANOS = 100_000;

    /**
     * No public call lists virtual threads, short of a dump to a file. The JDK keeps them
     * in a tree of containers for that dump. Both classes are null in a JDK without it.
     */
    private static final Class<?> CONTAINERS = find("jdk.internal.vm.ThreadContainers");
    private static final Class<?> CONTAINER = find("jdk.internal.vm.ThreadContainer");

    private Threads() {}

    static boolean leftRunning() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread instanceof ForkJoinWorkerThread) { // an idle one stays after a parallel stream
                if (staysBusy(((ForkJoinWorkerThread) thread).getPool())) {
                    return true;
                }
            } else if (thread != Thread.currentThread()) {
                return true;
            }
        }
        // In later JDKs the common pool's workers are in a group of their own.
        return staysBusy(ForkJoinPool.commonPool()) || hasVirtualThreads();
    }

    /** The pool's own awaitQuiescence would run the entry's tasks on this thread. */
    private static boolean staysBusy(ForkJoinPool pool) {
        long began = System.nanoTime();
        while (!pool.isQuiescent()) {
            if (System.nanoTime() - began > SETTLING_NANOS) {
                return true;
            }
            LockSupport.parkNanos(POLLING_NANOS);
        }
        return false;
    }

    private static boolean hasVirtualThreads() {
        try {
            return CONTAINERS != null && hasVirtualThreads(CONTAINERS.getMethod("root").invoke(null));
        } catch (ReflectiveOperationException e) {
            return false; // a JDK that keeps them otherwise must not cost an entry its games
        }
    }

    private static boolean hasVirtualThreads(Object container) throws ReflectiveOperationException {
        for (Object thread : list(container, "threads")) {
            // This group has the live virtual threads, and the ordinary ones that they started.
            ThreadGroup group = ((Thread) thread).getThreadGroup();
            if (group != null && group.getName().equals("VirtualThreads")) {
                return true;
            }
        }
        for (Object child : list(container, "children")) {
            if (hasVirtualThreads(child)) {
                return true;
            }
        }
        return false;
    }

    private static Object[] list(Object container, String method) throws ReflectiveOperationException {
        return ((Stream<?>) CONTAINER.getMethod(method).invoke(container)).toArray();
    }

    private static Class<?> find(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
