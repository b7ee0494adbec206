// Ground truth for a C# corpus, from the Roslyn that ships in the .NET SDK (10 or later).
//
//     csharp_truth.sh CORPUS_DIR OUT.jsonl.gz
//
// Each .csproj is one compilation, with its project references, usings and constants, against the SDK's own
// .NET and ASP.NET. NuGet packages are absent, so compile errors are counted and tolerated. Calls of delegates,
// `new T()`, implicit base() calls and lines that `#if` leaves out get rows with no verdict. Attributes,
// properties and operators are not calls.

using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.Json;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

if (args.Length != 3)
{
    Console.Error.WriteLine("usage: CSharpTruth DOTNET_ROOT CORPUS_DIR OUT.jsonl.gz");
    return 2;
}
var projects = new Projects(args[0], Path.GetFullPath(args[1]));
var rows = new SortedSet<string>(StringComparer.Ordinal);
var seen = new HashSet<string>();
foreach (var project in projects.Paths)
{
    var compilation = projects.Compile(project);
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != "" && seen.Add(tree.FilePath)))
    {
        rows.UnionWith(new Collector(compilation.GetSemanticModel(tree)).Rows().Select(row => JsonSerializer.Serialize(row)));
    }
    var errors = compilation.GetDiagnostics().Count(each => each.Severity == DiagnosticSeverity.Error);
    Console.Error.WriteLine($"{Path.GetFileName(project)}: {errors} errors");
}
using var output = new StreamWriter(new GZipStream(File.Create(args[2]), CompressionLevel.SmallestSize));
output.Write(string.Join("\n", rows) + "\n");
return 0;

class Projects(string dotnet, string root)
{
    const string Implicit = "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
    const string Web = " System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http"
        + " Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection"
        + " Microsoft.Extensions.Hosting Microsoft.Extensions.Logging";

    readonly Dictionary<string, CSharpCompilation> compiled = [];
    readonly MetadataReference[] platform = Directory.GetDirectories(Path.Combine(dotnet, "packs"), "*.App.Ref")
        .SelectMany(pack => Directory.GetFiles(pack, "*.dll", SearchOption.AllDirectories))
        .Where(file => file.Contains("/ref/")).Select(file => MetadataReference.CreateFromFile(file)).ToArray();

    public string[] Paths { get; } = [.. Directory.GetFiles(root, "*.csproj", SearchOption.AllDirectories).Order(StringComparer.Ordinal)];

    public CSharpCompilation Compile(string project)
    {
        if (compiled.TryGetValue(project, out var known))
        {
            return known;
        }
        var folder = Path.GetDirectoryName(project);
        var settings = Above(folder).Select(each => Path.Combine(each, "Directory.Build.props")).Where(File.Exists)
            .Reverse().Append(project).SelectMany(file => XDocument.Load(file).Descendants()).ToList();
        IEnumerable<XElement> All(string name) => settings.Where(each => each.Name.LocalName == name);
        IEnumerable<string> Included(string name) => All(name).Select(each => (string)each.Attribute("Include")).OfType<string>();
        string Full(string path) => Path.GetFullPath(path.Replace('\\', '/'), folder);

        // The constants of every target framework count, so that as much code as possible is compiled.
        var constants = All("DefineConstants").SelectMany(each => each.Value.Split(';')).Where(SyntaxFacts.IsValidIdentifier)
            .Concat(["DEBUG", "TRACE", "NET", "NETCOREAPP", "NETCOREAPP3_0_OR_GREATER", "NETCOREAPP3_1_OR_GREATER"])
            .Concat(Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER"));
        var syntax = new CSharpParseOptions(LanguageVersion.Latest, preprocessorSymbols: constants);
        var sources = Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories)
            .Where(file => Above(Path.GetDirectoryName(file)).First(each => Directory.GetFiles(each, "*.csproj").Length > 0) == folder)
            .Concat(Included("Compile").Select(Full).Where(File.Exists)).Distinct().Order(StringComparer.Ordinal)
            .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), syntax, Path.GetRelativePath(root, file)));

        var isWeb = All("Project").Any(each => (string)each.Attribute("Sdk") == "Microsoft.NET.Sdk.Web");
        var implied = All("ImplicitUsings").LastOrDefault()?.Value is "enable" or "true" ? (Implicit + (isWeb ? Web : "")).Split() : [];
        var generated = string.Concat(implied.Concat(Included("Using")).Select(name => $"global using {name};\n"))
            + string.Concat(Paths.Select(each => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{Name(each)}\")]\n"));

        var needed = Included("ProjectReference").Select(Full).Where(File.Exists).Select(Compile)
            .SelectMany(each => each.References.OfType<CompilationReference>().Select(inner => inner.Compilation).Append(each)).Distinct();
        var trees = sources.Append(CSharpSyntaxTree.ParseText(generated, syntax)).ToList();
        var isProgram = trees.Any(tree => tree.GetRoot().ChildNodes().OfType<GlobalStatementSyntax>().Any());
        return compiled[project] = CSharpCompilation.Create(
            Name(project), trees, [.. platform, .. needed.Select(each => each.ToMetadataReference())],
            new CSharpCompilationOptions(isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
    }

    static string Name(string project) => Path.GetFileNameWithoutExtension(project);

    IEnumerable<string> Above(string folder)
    {
        for (; folder.Length >= root.Length; folder = Path.GetDirectoryName(folder))
        {
            yield return folder;
        }
    }
}

class Collector(SemanticModel model)
{
    readonly string file = model.SyntaxTree.FilePath;

    public IEnumerable<Dictionary<string, object>> Rows()
    {
        yield return new() { ["row"] = "file", ["file"] = file };
        var root = model.SyntaxTree.GetRoot();
        foreach (var row in root.DescendantNodes().Select(Row).Where(row => row != null))
        {
            yield return row;
        }
        foreach (var skipped in root.DescendantTrivia().Where(each => each.IsKind(SyntaxKind.DisabledTextTrivia)))
        {
            for (var line = Line(skipped.GetLocation()); line < LastLine(skipped.GetLocation()); line++)
            {
                yield return Head("call", line, "");
            }
        }
    }

    Dictionary<string, object> Row(SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax { Identifier.Text: not "" } type => Definition(node, type.Identifier, "class"),
        DelegateDeclarationSyntax type => Definition(node, type.Identifier, "class"),
        MethodDeclarationSyntax method => Definition(node, method.Identifier, "method"),
        ConstructorDeclarationSyntax method => Definition(node, method.Identifier, "method"),
        DestructorDeclarationSyntax method => Definition(node, method.Identifier, "method"),
        OperatorDeclarationSyntax method => Definition(node, method.OperatorToken, "method"),
        ConversionOperatorDeclarationSyntax method => Definition(node, method.OperatorKeyword, "method"),
        PropertyDeclarationSyntax property => Definition(node, property.Identifier, "method"),
        IndexerDeclarationSyntax property => Definition(node, property.ThisKeyword, "method"),
        EventDeclarationSyntax property => Definition(node, property.Identifier, "method"),
        LocalFunctionStatementSyntax function => Definition(node, function.Identifier, "function"),
        InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } } => null,
        InvocationExpressionSyntax call => Call(node, LastName(call.Expression)),
        ObjectCreationExpressionSyntax made => Call(node, LastName(made.Type)),
        ImplicitObjectCreationExpressionSyntax made => Call(node, made.NewKeyword),
        ConstructorInitializerSyntax chained => Call(node, chained.ThisOrBaseKeyword),
        PrimaryConstructorBaseTypeSyntax chained => Call(node, LastName(chained.Type)),
        BlockSyntax or ArrowExpressionClauseSyntax when node.Parent is ConstructorDeclarationSyntax { Initializer: null } owner =>
            Head("call", Line(node.GetLocation()), model.GetDeclaredSymbol(owner).ContainingType.BaseType?.Name ?? ""),
        _ => null,
    };

    Dictionary<string, object> Definition(SyntaxNode node, SyntaxToken name, string kind)
    {
        var symbol = model.GetDeclaredSymbol(node);
        var row = Head("def", Line(name.GetLocation()), name.ValueText);
        (row["start"], row["end"], row["kind"]) = (Line(node.GetLocation()), LastLine(node.GetLocation()), kind);
        if (Place(symbol) is [string path, int line] same && (path != file || line != (int)row["line"]))
        {
            row["same"] = same;
        }
        if (symbol is IMethodSymbol method && Overridden(method).Select(Place).OfType<object[]>().ToList() is [_, ..] bases)
        {
            row["overrides"] = bases;
        }
        return row;
    }

    static IEnumerable<ISymbol> Overridden(IMethodSymbol method) => method.ContainingType.AllInterfaces
        .SelectMany(each => each.GetMembers())
        .Where(member => SymbolEqualityComparer.Default.Equals(method.ContainingType.FindImplementationForInterfaceMember(member), method))
        .Append(method.OverriddenMethod).OfType<ISymbol>();

    Dictionary<string, object> Call(SyntaxNode node, SyntaxToken name)
    {
        var row = Head("call", Line(name.GetLocation()), name.ValueText);
        var callee = model.GetSymbolInfo(node).Symbol as IMethodSymbol;
        // With an argument of a missing type, the compiler's choice among overloads is arbitrary.
        var arguments = node.ChildNodes().OfType<ArgumentListSyntax>().SelectMany(list => list.Arguments);
        var isBlind = callee?.MethodKind != MethodKind.Constructor && node is InvocationExpressionSyntax call
            && model.GetMemberGroup(call.Expression).Length > 1
            && arguments.Any(each => model.GetTypeInfo(each.Expression).Type is IErrorTypeSymbol);
        ISymbol target = node is BaseObjectCreationExpressionSyntax && model.GetTypeInfo(node).Type is INamedTypeSymbol { TypeKind: not TypeKind.Error } made
            ? made : callee;
        if (target is null or IMethodSymbol { MethodKind: MethodKind.DelegateInvoke or MethodKind.FunctionPointerSignature } || isBlind)
        {
            return row;
        }
        if (Place(target) is { } place)
        {
            row["targets"] = new[] { place };
        }
        else if (!target.Locations.Any(each => each.IsInSource))
        {
            row["external"] = true;
        }
        return row;
    }

    /// <summary>Where a symbol is named. A constructor counts as its class, and a part as the whole.</summary>
    static object[] Place(ISymbol symbol)
    {
        if (symbol is IMethodSymbol method)
        {
            method = (method.ReducedFrom ?? method).OriginalDefinition;
            symbol = method.MethodKind == MethodKind.Constructor ? method.ContainingType : method.PartialImplementationPart ?? method;
        }
        var location = symbol.IsImplicitlyDeclared ? null : symbol.Locations.FirstOrDefault(each => each.IsInSource);
        return location == null ? null : [location.SourceTree.FilePath, Line(location)];
    }

    static SyntaxToken LastName(SyntaxNode node) => node switch
    {
        MemberAccessExpressionSyntax access => access.Name.Identifier,
        MemberBindingExpressionSyntax access => access.Name.Identifier,
        NameSyntax and not SimpleNameSyntax => LastName(node.ChildNodes().Last()),
        SimpleNameSyntax name => name.Identifier,
        _ => node.GetLastToken(),
    };

    Dictionary<string, object> Head(string kind, int line, string name) =>
        new() { ["row"] = kind, ["file"] = file, ["line"] = line, ["name"] = name };

    static int Line(Location location) => location.GetLineSpan().StartLinePosition.Line + 1;

    static int LastLine(Location location) => location.GetLineSpan().EndLinePosition.Line + 1;
}
