// Ground truth for a Kotlin corpus and the Java beside it, from the Kotlin compiler's K1 analyser (2.3, JDK 17).
//
//     java -cp $KOTLIN_HOME/lib/kotlin-compiler.jar KotlinTruth.java CORPUS_DIR OUT.jsonl.gz FILES [DEPENDENCY.jar ...]
//
// FILES is a regular expression for the paths to analyse, as one JVM module. Compile errors are tolerated: a call
// that the compiler cannot settle gets no verdict. Operators, loops, destructuring and delegates are calls, and so
// is a Java getter or setter that is used as a property. `==`, annotations and Kotlin's own properties are not.
// An `actual` declaration counts as its `expect`. Java files are resolved by the compiler's own Java front end.
//
// Every corpus takes the compiler's kotlin-stdlib, -reflect, -test, -test-junit and annotations jars, and JUnit 4.
// The further jars are Debian's, but for the compiler's own coroutines.
//
//     clikt       (clikt|clikt-mordant|test)/src/(common|jvm)\w+/.*
//     moshi       (moshi|moshi-adapters|moshi-kotlin|examples)/src/(main|test)/java/.*   okio
//     kotlinpoet  kotlinpoet/src/(common|jvm)\w+/.*
//     coroutines  (common|core)/[^/]+/(src|test)/.*                                      atomicfu
//     exposed     exposed-(core|dao|jdbc|tests)/src/(main|test)/kotlin/.*                coroutines, slf4j-api
//     datetime    core/(common|jvm)/(src|test)/.*
//     javalin     javalin/src/(main|test)/(java|kotlin)/.*                               junit-jupiter-api, slf4j-api

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.GZIPOutputStream;
import org.jetbrains.kotlin.asJava.elements.KtLightElement;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.ResolvedCall;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.multiplatform.ExpectedActualResolverKt;
import org.jetbrains.kotlin.synthetic.SyntheticJavaPropertyDescriptor;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class KotlinTruth {
    static Path root;
    static BindingContext bindings;
    static final List<String> rows = new ArrayList<>();
    static final Map<PsiFile, int[]> lineEnds = new HashMap<>();

    public static void main(String[] args) throws IOException {
        if (args.length < 3) {
            System.err.println("usage: KotlinTruth CORPUS_DIR OUT.jsonl.gz FILES [DEPENDENCY.jar ...]");
            System.exit(2);
        }
        // The Java front end reads these from an IDE's registry, which the compiler does not bring.
        System.setProperty("unsound.capture.conversion.java.spec.change", "false");
        System.setProperty("javac.fresh.variables.for.captured.wildcards.only", "true");
        root = Path.of(args[0]).toRealPath();
        List<Path> sources = Files.walk(root).filter(path -> path.toString().matches(".*\\.(kt|java)"))
                .filter(path -> !path.endsWith("module-info.java") && root.relativize(path).toString().matches(args[2]))
                .sorted().toList();
        KotlinCoreEnvironment environment = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(),
                configuration(sources, Stream.of(args).skip(3).map(File::new).toList()), EnvironmentConfigFiles.JVM_CONFIG_FILES);
        bindings = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(),
                environment.getSourceFiles(), new CliBindingTrace(environment.getProject()), environment.getConfiguration(),
                environment::createPackagePartProvider).getBindingContext();
        List<PsiFile> files = new ArrayList<>(environment.getSourceFiles());
        for (Path path : sources) {
            if (path.toString().endsWith(".java")) {
                var file = environment.getProjectEnvironment().getEnvironment().getLocalFileSystem().findFileByPath(path.toString());
                files.add(PsiManager.getInstance(environment.getProject()).findFile(file));
            }
        }
        for (PsiFile file : files) {
            rows.add("{\"row\":\"file\",\"file\":" + path(file) + "}");
            walk(file);
        }
        Collections.sort(rows);
        try (var out = new GZIPOutputStream(new FileOutputStream(args[1]))) {
            out.write((String.join("\n", rows) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    static CompilerConfiguration configuration(List<Path> sources, List<File> jars) throws IOException {
        var configuration = new CompilerConfiguration();
        configuration.put(CommonConfigurationKeys.MODULE_NAME, "corpus");
        configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
        configuration.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
                LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE,
                Map.of(AnalysisFlags.getSkipMetadataVersionCheck(), true, AnalysisFlags.getAllowKotlinPackage(), true),
                Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
        JvmContentRootsKt.addJvmClasspathRoots(configuration, jars);
        for (Path path : sources) {
            if (path.toString().endsWith(".kt")) {
                ContentRootsKt.addKotlinSourceRoot(configuration, path.toString(), root.relativize(path).toString().contains("common"));
            } else {
                JvmContentRootsKt.addJavaSourceRoot(configuration, path.toFile());
            }
        }
        return configuration;
    }

    static void walk(PsiElement element) {
        if (element instanceof KtAnnotationEntry || element instanceof KtImportList) {
            return;
        }
        if (kind(element) != null) {
            define(element);
        }
        if (element instanceof KtElement kotlin) {
            kotlinCalls(kotlin);
        } else if (element instanceof PsiCall call) {
            javaCall(call);
        }
        // As in JavaTruth, the constructor calls that no source spells get rows with no verdict.
        PsiClass constructed = element instanceof PsiClass type ? type
                : element instanceof PsiMethod method && method.isConstructor() ? method.getContainingClass() : null;
        if (constructed != null && constructed.getSuperClass() != null && constructed.getName() != null) {
            rows.add(head("call", element, element.getTextOffset(), constructed.getSuperClass().getName()) + "}");
        } else if (element instanceof KtEnumEntry entry) {
            rows.add(head("call", entry, entry.getTextOffset(), ((KtClass) entry.getParent().getParent()).getName()) + "}");
        }
        for (PsiElement child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            walk(child);
        }
    }

    // Definitions

    static String kind(PsiElement element) {
        if (element instanceof KtEnumEntry || element instanceof PsiTypeParameter) {
            return null;
        }
        if (element instanceof KtClassOrObject type ? type.getName() != null : element instanceof PsiClass named && named.getName() != null) {
            return "class";
        }
        if (element instanceof KtProperty property && !property.isLocal() || element instanceof KtParameter parameter && parameter.hasValOrVar()) {
            return "property";
        }
        boolean isFunction = element instanceof KtNamedFunction function && function.getName() != null;
        return isFunction || element instanceof KtSecondaryConstructor || element instanceof PsiMethod ? "function" : null;
    }

    static void define(PsiElement element) {
        String row = head("def", element, element.getTextOffset(), ((PsiNamedElement) element).getName())
                + ",\"start\":" + line(element, element.getTextRange().getStartOffset())
                + ",\"end\":" + line(element, element.getTextRange().getEndOffset() - 1) + ",\"kind\":\"" + kind(element) + "\"";
        DeclarationDescriptor descriptor = bindings.get(BindingContext.DECLARATION_TO_DESCRIPTOR, element);
        PsiElement same = element instanceof KtSecondaryConstructor constructor ? constructor.getContainingClassOrObject()
                : element instanceof PsiMethod method && method.isConstructor() ? method.getContainingClass() : element;
        if ((same = expected(same)) != element) {
            row += ",\"same\":" + place(same);
        }
        Stream<PsiElement> bases = element instanceof PsiMethod method ? Stream.of(method.findSuperMethods()).map(KotlinTruth::origin)
                : descriptor instanceof CallableMemberDescriptor member
                        ? member.getOverriddenDescriptors().stream().flatMap(KotlinTruth::declarations) : Stream.empty();
        String places = places(bases);
        rows.add(row + (places.isEmpty() ? "" : ",\"overrides\":[" + places + "]") + "}");
    }

    static PsiElement expected(PsiElement element) {
        if (bindings.get(BindingContext.DECLARATION_TO_DESCRIPTOR, element) instanceof MemberDescriptor member && member.isActual()) {
            for (MemberDescriptor expect : ExpectedActualResolverKt.findCompatibleExpectsForActual(member, module -> true)) {
                return DescriptorToSourceUtils.descriptorToDeclaration(expect);
            }
        }
        return element;
    }

    /** The source behind a descriptor, through inheritance, type aliases and what the compiler generates. */
    static Stream<PsiElement> declarations(DeclarationDescriptor descriptor) {
        if (descriptor instanceof org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor alias) {
            return declarations(alias.getUnderlyingConstructorDescriptor());
        }
        if (descriptor instanceof org.jetbrains.kotlin.descriptors.synthetic.SyntheticMemberDescriptor<?> synthetic) {
            return declarations(synthetic.getBaseDescriptorForSynthetic());
        }
        if (descriptor instanceof ImportedFromObjectCallableDescriptor<?> imported) {
            return declarations(imported.getCallableFromObject());
        }
        if (descriptor instanceof ConstructorDescriptor constructor) {
            return declarations(constructor.getConstructedClass());
        }
        if (descriptor instanceof CallableMemberDescriptor member && member.getKind() != CallableMemberDescriptor.Kind.DECLARATION) {
            if (!member.getOverriddenDescriptors().isEmpty()) {
                return member.getOverriddenDescriptors().stream().flatMap(KotlinTruth::declarations);
            }
            if (member.getName().asString().equals("copy")) {
                return declarations(member.getContainingDeclaration());
            }
            if (!member.getName().asString().startsWith("component")) {
                return Stream.empty(); // an enum's `values` and `valueOf`
            }
        }
        return Stream.ofNullable(DescriptorToSourceUtils.getSourceFromDescriptor(descriptor.getOriginal()));
    }

    // Calls

    static void kotlinCalls(KtElement element) {
        if (element instanceof KtCallElement call && call.getCalleeExpression() != null) {
            PsiElement at = call.getCalleeExpression();
            boolean isImplied = call instanceof KtConstructorDelegationCall delegation && delegation.isImplicit()
                    || call.getParent() instanceof KtInitializerList;
            call(at, isImplied ? null : CallUtilKt.getResolvedCall(element, bindings));
        } else if (element instanceof KtOperationReferenceExpression operator) {
            var token = operator.getOperationSignTokenType();
            ResolvedCall<?> resolved = CallUtilKt.getResolvedCall(operator, bindings);
            if (token == null || !Set.of("==", "!=", "===", "!==", "=", "?:", "!!", "&&", "||", "as", "as?", "is", "!is").contains(operator.getText())) {
                call(operator, resolved);
            }
        } else if (element instanceof KtArrayAccessExpression access) {
            var get = bindings.get(BindingContext.INDEXED_LVALUE_GET, access);
            var set = bindings.get(BindingContext.INDEXED_LVALUE_SET, access);
            call(access.getIndicesNode(), set != null ? set : get != null ? get : CallUtilKt.getResolvedCall(access, bindings));
            if (set != null && get != null) {
                call(access.getIndicesNode(), get);
            }
        } else if (element instanceof KtForExpression loop && loop.getLoopRange() != null) {
            for (var step : List.of(BindingContext.LOOP_RANGE_ITERATOR_RESOLVED_CALL,
                    BindingContext.LOOP_RANGE_HAS_NEXT_RESOLVED_CALL, BindingContext.LOOP_RANGE_NEXT_RESOLVED_CALL)) {
                call(loop.getLoopRange(), bindings.get(step, loop.getLoopRange()));
            }
        } else if (element instanceof KtDestructuringDeclarationEntry entry && !"_".equals(entry.getName())) {
            call(entry, bindings.get(BindingContext.COMPONENT_RESOLVED_CALL, entry));
        } else if (element instanceof KtProperty property && property.hasDelegate()
                && bindings.get(BindingContext.VARIABLE, property) instanceof VariableDescriptorWithAccessors variable) {
            Stream.of(variable.getGetter(), variable.getSetter()).filter(Objects::nonNull).forEach(
                    accessor -> call(property.getDelegate(), bindings.get(BindingContext.DELEGATED_PROPERTY_RESOLVED_CALL, accessor)));
            Stream.ofNullable(bindings.get(BindingContext.PROVIDE_DELEGATE_RESOLVED_CALL, variable)).forEach(provide -> call(property.getDelegate(), provide));
        } else if (element instanceof KtNameReferenceExpression name && !(name.getParent() instanceof KtCallableReferenceExpression)
                && bindings.get(BindingContext.REFERENCE_TARGET, name) instanceof SyntheticJavaPropertyDescriptor property) {
            PsiElement whole = name.getParent() instanceof KtQualifiedExpression outer && outer.getSelectorExpression() == name ? outer : name;
            boolean isWritten = whole.getParent() instanceof KtBinaryExpression binary && binary.getLeft() == whole
                    && KtTokens.ALL_ASSIGNMENTS.contains(binary.getOperationToken());
            verdict(name, declarations(isWritten && property.getSetMethod() != null ? property.getSetMethod() : property.getGetMethod()));
        }
    }

    static void call(PsiElement at, ResolvedCall<?> resolved) {
        boolean isSettled = resolved != null && resolved.getStatus().isSuccess() && !ErrorUtils.isError(resolved.getResultingDescriptor());
        if (isSettled && resolved instanceof org.jetbrains.kotlin.resolve.calls.model.VariableAsFunctionResolvedCall invoked
                && places(declarations(resolved.getResultingDescriptor())).isEmpty()) {
            verdict(at, null); // which function a variable holds is settled at run time
        } else {
            verdict(at, isSettled ? declarations(resolved.getResultingDescriptor()) : null);
        }
    }

    static void javaCall(PsiCall call) {
        if (call instanceof PsiMethodCallExpression invocation) {
            JavaResolveResult result = invocation.resolveMethodGenerics();
            verdict(invocation.getMethodExpression().getReferenceNameElement(), result.isValidResult() ? Stream.of(origin(result.getElement())) : null);
        } else if (call instanceof PsiNewExpression creation && creation.getClassOrAnonymousClassReference() != null && creation.getArgumentList() != null) {
            PsiElement type = creation.getClassOrAnonymousClassReference().resolve();
            verdict(creation.getClassOrAnonymousClassReference().getReferenceNameElement(), type == null ? null : Stream.of(origin(type)));
        } else if (call instanceof PsiEnumConstant constant) {
            rows.add(head("call", constant, constant.getTextOffset(), constant.getContainingClass().getName()) + "}");
        }
    }

    /** The Kotlin declaration that Java sees as this class or method. */
    static PsiElement origin(PsiElement element) {
        if (element instanceof PsiMethod method && method.isConstructor()) {
            element = method.getContainingClass();
        }
        PsiElement source = element instanceof KtLightElement<?, ?> light && light.getKotlinOrigin() != null ? light.getKotlinOrigin() : element;
        return source instanceof KtPropertyAccessor accessor ? accessor.getProperty() : source;
    }

    /** With no `targets`, the row has no verdict. */
    static void verdict(PsiElement at, Stream<PsiElement> targets) {
        String row = head("call", at, at.getTextRange().getStartOffset(), at.getText().replaceFirst("(?s)[<(].*", "").replaceFirst("(?s).*[.\\s]", ""));
        String places = targets == null ? null : places(targets);
        rows.add(row + (places == null ? "}" : places.isEmpty() ? ",\"external\":true}" : ",\"targets\":[" + places + "]}"));
    }

    // Rows

    static String head(String kind, PsiElement element, int offset, String name) {
        return "{\"row\":\"" + kind + "\",\"file\":" + path(element.getContainingFile()) + ",\"line\":" + line(element, offset) + ",\"name\":" + quote(name);
    }

    static String places(Stream<PsiElement> elements) {
        return elements.filter(each -> kind(each) != null && each.isPhysical() && !(each instanceof KtLightElement) && each.getContainingFile() != null
                        && Path.of(each.getContainingFile().getViewProvider().getVirtualFile().getPath()).startsWith(root))
                .map(KotlinTruth::place).distinct().sorted().collect(Collectors.joining(","));
    }

    static String place(PsiElement element) {
        return "[" + path(element.getContainingFile()) + "," + line(element, element.getTextOffset()) + "]";
    }

    static String path(PsiFile file) {
        return quote(root.relativize(Path.of(file.getViewProvider().getVirtualFile().getPath())).toString());
    }

    static int line(PsiElement element, int offset) {
        int[] ends = lineEnds.computeIfAbsent(element.getContainingFile(), file -> {
            String text = file.getText();
            return IntStream.range(0, text.length()).filter(index -> text.charAt(index) == '\n').toArray();
        });
        int found = Arrays.binarySearch(ends, offset);
        return (found < 0 ? -found - 1 : found) + 1;
    }

    static String quote(String text) {
        return "\"" + text.replace("`", "").replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
